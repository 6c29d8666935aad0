# SPDX-License-Identifier: LGPL-2.1-or-later
"""The one kind of failure that the user is told about."""


class DemoError(Exception):
    """Its message is complete, and is shown without a traceback."""
