# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Finds and installs missing packages. It looks for what a package provides, not for the package,
# so a GStreamer or Meson from another source counts, and so does another distribution's.

readonly oldest_gstreamer=1.22
readonly oldest_meson=1.0

# Each line: a group, a Debian package, and a command that succeeds if the package is not needed.
readonly requirements="\
build  g++                               has_program c++
build  meson                             has_recent_meson
build  ninja-build                       has_program ninja
build  pkg-config                        has_program pkg-config
build  libgstreamer1.0-dev               has_library gstreamer-base-1.0 >= $oldest_gstreamer
build  libgstreamer-plugins-base1.0-dev  has_library gstreamer-video-1.0 >= $oldest_gstreamer
build  libhwy-dev                        has_library libhwy >= 1.0.3
cuda   libgstreamer-plugins-bad1.0-dev   has_library gstreamer-plugins-bad-1.0
boxes  libgstreamer-plugins-bad1.0-dev   has_library gstreamer-analytics-1.0
cuda   libgl-dev                         has_library gl
media  gstreamer1.0-tools                has_program gst-launch-1.0
media  gstreamer1.0-plugins-base         has_element videoconvert
media  gstreamer1.0-plugins-good         has_element mp4mux
media  gstreamer1.0-plugins-bad          has_element h264parse
media  gstreamer1.0-plugins-ugly         has_element x264enc
media  gstreamer1.0-libav                has_element avenc_aac
media  gstreamer1.0-x                    has_element textoverlay
media  gstreamer1.0-gl                   has_element glupload
media  python3-gi                        python_with GLib 2.0
media  gir1.2-gstreamer-1.0              python_with Gst 1.0
media  gir1.2-gst-plugins-base-1.0       python_with GstVideo 1.0
media  gir1.2-vips-8.0                   python_with Vips 8.0
media  python3-numpy                     has_module numpy
media  ffmpeg                            has_program ffprobe
test   libgtest-dev                      has_library gtest
test   libegl-mesa0                      has_shared_object libEGL_mesa.so.0
test   libgl1-mesa-dri                   has_software_gl
test   python3-pil                       has_module PIL
test   python3-opencv                    has_module cv2
test   gstreamer1.0-opencv               has_element facedetect
test   opencv-data                       test -d /usr/share/opencv4/haarcascades
test   valgrind                          has_program valgrind
test   locales                           test -f /usr/share/i18n/locales/de_DE
fuzz   clang                             has_program clang++
fuzz   libclang-rt-dev                   has_libfuzzer
deb    build-essential                   dpkg-query --status build-essential
deb    debhelper                         has_program dh
git    git                               has_program git
lint   clang-format                      clang-format --version
lint   clang-tidy                        clang-tidy --version
lint   shellcheck                        shellcheck --version
lint   mypy                              mypy --version
lint   flake8                            flake8 --version
cache  ccache                            has_program ccache"

has_library() {
  pkg-config --exists "$*"
}

has_element() {
  gst-inspect-1.0 --exists "$1"
}

has_shared_object() {
  [[ $(PATH=$PATH:/sbin ldconfig -p) == *"$1 "* ]]
}

# Mesa's software renderer, which gives the tests a GL context where there is no GPU.
has_software_gl() {
  compgen -G '/usr/lib*/dri/swrast_dri.so' || compgen -G '/usr/lib/*/dri/swrast_dri.so' ||
    compgen -G '/usr/lib*/libgallium-*.so'
}

has_libfuzzer() {
  clang++ -fsanitize=fuzzer -x c++ - -o /dev/null <<<'extern "C" void LLVMFuzzerTestOneInput() {}'
}

is_at_least() {
  printf '%s\n' "$2" "$1" | sort --version-sort --check=quiet
}

has_recent_meson() {
  is_at_least "$(meson --version)" "$oldest_meson"
}

# Prints a Python that has the given binding. The one on PATH may be pyenv's or conda's, which do
# not see the distribution's modules.
python_with() {
  local python
  for python in /usr/bin/python3 python3; do
    if "$python" -c "import gi; gi.require_version('$1', '$2')" 2>/dev/null; then
      echo "$python"
      return
    fi
  done
  return 1
}

# Before the bindings are installed, the distribution's Python is the one that will get them.
has_module() {
  "$(python_with Gst 1.0 || echo /usr/bin/python3)" -c "import $1"
}

missing_packages() {
  local group package probe
  while read -r group package probe; do
    [[ " $* " == *" $group "* ]] || continue
    # shellcheck disable=SC2086 # a command and its arguments
    $probe &>/dev/null </dev/null || echo "$package"
  done <<<"$requirements"
}

stop_for_packages() {
  local reason=$1
  shift
  die "$reason
Install these packages, or what your system calls them, and run this again:
  $*
GStreamer must be $oldest_gstreamer or later, and Meson $oldest_meson or later."
}

offered_version() {
  LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p'
}

install_packages() {
  has_program apt-get || stop_for_packages "this system has no apt-get." "$@"
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID != 0)); then
    has_program sudo || stop_for_packages "installing needs root, and there is no sudo." "$@"
    apt=(sudo "${apt[@]}")
  fi

  say "Installing $*"
  # One unreachable third-party source fails the update, and need not stop the installation.
  "${apt[@]}" update || say "Going on with the package lists as they are."
  local gstreamer
  gstreamer=$(offered_version libgstreamer1.0-dev)
  if [[ -n $gstreamer ]] && ! is_at_least "$gstreamer" "$oldest_gstreamer"; then
    stop_for_packages "this distribution is too old: it has GStreamer $gstreamer." "$@"
  fi
  "${apt[@]}" install --yes --no-install-recommends --no-remove "$@" >&2 ||
    stop_for_packages "the installation failed." "$@"
}

# Makes sure of every package in the given groups.
require_packages() {
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  install_packages "${missing[@]}"
  hash -r
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} == 0)) ||
    stop_for_packages "some packages are installed but too old, or hidden by others." "${missing[@]}"
}
