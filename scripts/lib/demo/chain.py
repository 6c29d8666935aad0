# SPDX-License-Identifier: LGPL-2.1-or-later
"""The filters that the demo runs."""

import warnings

from .errors import DemoError
from .pipeline import parse

CLEANING_CHAIN = "cumedian ! cublur ! cuenhance"
DENOISER = "cudenoise"
EDGE_CHAIN = "cusobel"
DEFAULT_CHAIN = f"{CLEANING_CHAIN} ! {EDGE_CHAIN}"


def check_chain(chain: str) -> None:
    # GObject answers a value that is out of range with a warning, and keeps the default.
    with warnings.catch_warnings(record=True) as complaints:
        try:
            parse(f"identity ! {chain} ! identity")
        except DemoError as error:
            raise DemoError(f"cannot use the chain '{chain}': {error}") from error
    if complaints:
        raise DemoError(f"cannot use the chain '{chain}': {complaints[0].message}")
