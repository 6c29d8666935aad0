#!/bin/sh
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Usage: link_plugin.sh INSTALLED_PLUGIN SEARCHED_FOLDER
#
# A step of meson install. It never fails for want of the link: the folder lies outside the prefix.
set -eu
plugin=${DESTDIR:-}$1
folder=${DESTDIR:-}$2
link=$folder/${plugin##*/}

# Meson 1.0 shows a script's output only if it fails.
tell() {
  (echo "$1" >/dev/tty) 2>/dev/null || echo "$1"
}

if [ -f "$link" ] && [ ! -L "$link" ]; then
  tell "WARNING: GStreamer will go on using $link. Remove its package, and install again."
elif [ -d "$folder" ] && [ -w "$folder" ]; then
  ln --symbolic --relative --force --verbose "$plugin" "$link"
  # ninja uninstall reads this list. Meson goes on writing where it left off, so a long comment
  # gives it room before the link's line.
  printf '%s\n' "$(printf '%65536s' '' | tr ' ' '#')" "$link" \
    >>"$MESON_BUILD_ROOT/meson-logs/install-log.txt"
else
  tell "No link was made in $folder. GStreamer needs GST_PLUGIN_PATH=${1%/*}"
fi
