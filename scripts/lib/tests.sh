# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Runs the tests of a build.

# run_tests DIRECTORY [MESON_TEST_ARGUMENT...]
# Builds what the chosen tests need. The last line counts the cases that passed, failed and skipped.
run_tests() {
  local directory=$1 status=0
  shift
  # Meson would take an earlier run's GoogleTest report for that of a program that crashed.
  rm -f "$directory"/*.xml "$directory"/meson-logs/testlog.*
  meson test -C "$directory" --print-errorlogs --num-processes "$(nproc)" "$@" ||
    status=$?
  [[ -f $directory/meson-logs/testlog.junit.xml ]] || die "no test ran."
  # shellcheck disable=SC2154 # common.sh sets root
  python3 "$root/scripts/lib/count_tests.py" "$directory/meson-logs" && return "$status"
}
