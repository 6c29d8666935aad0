# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
# shellcheck disable=SC2034 # the recipes use these variables
#
# What the recipes share, so that each holds little but its pipeline.

# The plugin that scripts/setup built. An installed one is found without this.
GST_PLUGIN_PATH=${GST_PLUGIN_PATH:+$GST_PLUGIN_PATH:}$(dirname "${BASH_SOURCE[0]}")/../build/gst
export GST_PLUGIN_PATH

# Decodes no other stream. GStreamer 1.22 can lose the end of a file beside an unlinked decoder.
readonly video_decoder=(decodebin 'caps="video/x-raw(ANY)"' expose-all-streams=false)

# Raw video to H.264 of constant quality. H.264 needs an even width and height.
readonly to_h264=(
  videoconvertscale ! 'video/x-raw,format=I420,width=[2,16384,2],height=[2,16384,2]'
  ! x264enc speed-preset=veryfast pass=qual bitrate=100000
)

die() {
  echo "ERROR: $*" >&2
  exit 1
}

# expect_arguments COUNT ARGUMENT...
# With any other number of arguments, prints the recipe's opening comment and exits.
expect_arguments() {
  (($# - 1 != $1)) || return 0
  sed -n '4,/^[^#]/s/^# \{0,1\}//p' "$0"
  [[ ${*:2} == --help || ${*:2} == -h ]] && exit 0 || exit 2
}

# The shell opens the files, since gst-launch-1.0 reads quotes and "!" in a name as syntax. The
# input becomes descriptor 3, which `reader` reads, and the output descriptor 4.
open_input() {
  [[ -e $1 ]] || die "$1: No such file or directory"
  [[ ! -d $1 ]] || die "$1: Is a directory"
  exec 3<"$1"
  # filesrc opens it again, which on a named pipe would wait for a second writer.
  if [[ -f $1 ]]; then reader=(filesrc location=/dev/fd/3); else reader=(fdsrc fd=3); fi
}

# Prints how many audio or video tracks the input has. That would use up the start of a pipe.
count_tracks() {
  gst-discoverer-1.0 --timeout=60 file:///dev/fd/3 | grep -cE "^ +$1( #[0-9]+)?:" || true
}

# It looks first, since gst-launch-1.0 can hang on a file without video, or blame a missing plugin.
open_video() {
  open_input "$1"
  [[ -f $1 ]] || return 0
  (($(count_tracks video) > 0)) || die "$1 holds no video that GStreamer can read."
}

# Refuses a file that exists, and so the input too. The new file stays only if a launch succeeds.
create_output() {
  [[ ! -f $1 ]] || die "$1: cannot overwrite existing file"
  set -o noclobber
  exec 4>"$1"
  unfinished=$1
  trap remove_unfinished EXIT
}

remove_unfinished() {
  [[ ! -f $unfinished ]] || rm -- "$unfinished"
}

# Passes on a process's messages, and ends it if it outlives an error. In GStreamer 1.22,
# gst-launch-1.0 waits for ever after an error that came before its main loop.
watch_messages() {
  local line
  trap '' INT
  while IFS= read -r line && echo "$line"; do
    [[ $line == ERROR* ]] || continue
    timeout --foreground 5 cat || kill "$1"
  done
}

# On Ctrl-C, --eos-on-shutdown ends the output properly. If the recipe is killed, setpriv ends the
# pipeline too.
launch() {
  (
    local process=$BASHPID
    exec setpriv --pdeathsig TERM gst-launch-1.0 --quiet --eos-on-shutdown "$@" \
      2> >(watch_messages "$process" >&2)
  ) || return
  unfinished=
}
