# SPDX-License-Identifier: LGPL-2.1-or-later
"""Makes and checks the parts of the manual that come from the plugin."""
