# SPDX-License-Identifier: LGPL-2.1-or-later
"""The filters that the demo runs."""

from plumbing.launch import parse
from plumbing.terminal import Failure

CLEANING_CHAIN = "cumedian ! cublur ! cuenhance"
DENOISER = "cudenoise"
EDGE_CHAIN = "cusobel"
DEFAULT_CHAIN = f"{CLEANING_CHAIN} ! {EDGE_CHAIN}"


def check_chain(chain: str) -> None:
    try:
        parse(f"identity ! {chain} ! identity")
    except Failure as failure:
        raise Failure(f"cannot use the chain '{chain}': {failure}") from failure
