# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# What every script needs: the project's root, messages and help.

# shellcheck disable=SC2034 # the scripts that source this file use it
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "${0##*/}: $*"
  exit 1
}

has_program() {
  command -v "$1" >/dev/null
}

# A script's help is the comment at its top, from the line after the licence.
print_help() {
  sed -n '4,/^[^#]/s/^# \{0,1\}//p' "$0"
}

exit_if_help_wanted() {
  local argument
  for argument; do
    case $argument in
      -h | --help) print_help && exit 0 ;;
      --) return ;;
    esac
  done
}

reject_argument() {
  say "${0##*/}: unexpected argument '$1'; see --help"
  exit 2
}
