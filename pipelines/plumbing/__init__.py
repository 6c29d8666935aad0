# SPDX-License-Identifier: LGPL-2.1-or-later
"""What the recipes and the demo share, so that each holds little but its launch line."""
