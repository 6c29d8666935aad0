# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Brings a Meson build directory up to date, whatever state it was left in.

# configure DIRECTORY [MESON_OPTION...]
configure() {
  local directory=$1
  shift
  # The stamp is written last, so a directory that has it was configured to the end. It names the
  # directory because Meson's files hold absolute paths.
  local stamp=$directory/configured-with wanted="$directory $*"
  if [[ -f $stamp && $(<"$stamp") == "$wanted" ]] &&
    ninja -C "$directory" build.ninja &>/dev/null; then
    return
  fi
  rm -f "$stamp"

  say "Configuring $directory"
  # shellcheck disable=SC2154 # common.sh sets root
  local setup=(meson setup "$@" "$directory" "$root") log
  if ! [[ -f $directory/build.ninja ]] || ! "${setup[@]}" --reconfigure &>/dev/null; then
    # Only Meson's own state goes; Ninja keeps the objects that are still good.
    rm -rf "$directory/meson-private" "$directory/build.ninja"
    log=$("${setup[@]}" 2>&1) || die "Meson could not configure the build:"$'\n'"$log"
  fi
  echo "$wanted" >"$stamp"
}
