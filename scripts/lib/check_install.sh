# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
# shellcheck disable=SC2154 # scripts/check sets root, lib, user_options, joined, best_target_only
#
# scripts/check install: each way to get the plugin must give the bytes of the checkout's build.
# It all happens in one temporary folder, and each proof builds on what the earlier ones left there.

readonly proofs=(
  clone_builds_without_the_toolkit
  system_install_is_found
  system_install_leaves_the_rest_alone
  chosen_prefix_is_kept
  user_install_is_found
  tarball_builds
  package_runs
  package_holds_the_recipes_and_manual_alone
  package_has_the_right_dependencies
  static_app_runs
)
readonly skipped_status=77

readonly main_chain=(
  videotestsrc num-buffers=5 pattern=zone-plate kx2=20 ky2=20 kt=1
  ! 'video/x-raw,format=NV12,width=640,height=360'
  ! cumedian ! cublur ! cuenhance ! cusobel ! fdsink
)

# as_new_user [VARIABLE=VALUE...] COMMAND...
# GStreamer then has no registry and none of the developer's settings.
as_new_user() {
  rm -rf "$scratch/home/.cache"
  env --ignore-environment "PATH=$PATH" "HOME=$scratch/home" "$@"
}

# expect_plugin FOLDER [VARIABLE=VALUE...]
# GStreamer must take the plugin from that folder, and not one that this machine has installed.
expect_plugin() {
  as_new_user "${@:2}" gst-inspect-1.0 cufilters | grep -F " $1/libgstcufilters.so"
  as_new_user "${@:2}" gst-launch-1.0 --quiet "${main_chain[@]}" | cmp - "$scratch/expected"
}

gstreamer_folder() {
  pkg-config --variable=pluginsdir gstreamer-1.0
}

# expect_system_plugin STAGED_ROOT
# GStreamer searches its own folder, as it would be with the staged files in it.
expect_system_plugin() {
  local searched
  searched=$(gstreamer_folder)
  expect_plugin "$1$searched" "GST_PLUGIN_SYSTEM_PATH=$1$searched:$searched"
}

has_kernels() {
  [[ $(readelf --sections --wide "$1") == *.nv_fatbin* ]]
}

clone_builds_without_the_toolkit() {
  git clone --quiet "file://$root" clone
  local hidden=$lib/without_toolkit.sh
  if ! "$hidden" true; then
    meson setup clone/build clone "${options[@]}" -Dtests=disabled -Dcuda=disabled
    echo "this machine allows no mount namespace, so the toolkit cannot be hidden"
    return "$skipped_status"
  fi
  "$hidden" meson setup clone/build clone "${options[@]}" -Dtests=disabled -Dcuda=auto
  "$hidden" ninja -C clone/build
  ! has_kernels clone/build/gst/libgstcufilters.so || die "the build found a toolkit."
  expect_plugin "$PWD/clone/build/gst" "GST_PLUGIN_PATH=$PWD/clone/build/gst"
}

system_install_is_found() {
  meson configure clone/build -Dcuda=disabled # from here on the toolkit is in sight
  mkdir -p "system$(gstreamer_folder)"
  meson install -C clone/build --destdir "$PWD/system"
  expect_system_plugin "$PWD/system"
}

system_install_leaves_the_rest_alone() {
  meson install -C clone/build --destdir "$PWD/staged"
  ! find staged ! -type d | grep -v ^staged/usr/local/ || die "that lies outside the prefix."

  local packaged
  packaged=staged$(gstreamer_folder)/libgstcufilters.so
  install -D /dev/null "$packaged"
  meson install -C clone/build --destdir "$PWD/staged"
  ninja -C clone/build uninstall
  [[ -f $packaged && ! -L $packaged ]] || die "a package's plugin was touched."
}

chosen_prefix_is_kept() {
  meson configure clone/build --prefix=/opt/video --libdir=lib64
  meson install -C clone/build --destdir "$PWD/chosen"
  diff <(find chosen ! -type d) - <<<chosen/opt/video/lib64/gstreamer-1.0/libgstcufilters.so
}

user_install_is_found() {
  local data=$PWD/home/.local/share
  XDG_DATA_HOME=$data clone/scripts/install --user "${options[@]}" -Dcuda=disabled
  expect_plugin "$data/gstreamer-1.0/plugins"
  ninja -C clone/build uninstall
  [[ ! -e $data/gstreamer-1.0/plugins/libgstcufilters.so ]] || die "uninstall left the plugin."
}

unpack_tarball_into() {
  mkdir -p "$1"
  tar -C "$1" --strip-components=1 -xf clone/build/meson-dist/gst-cufilters-*.tar.xz
}

tarball_builds() {
  meson dist -C clone/build --no-tests
  unpack_tarball_into tarball
  meson setup tarball/build tarball "${options[@]}" -Dtests=disabled -Dcuda=disabled
  ninja -C tarball/build
  expect_plugin "$PWD/tarball/build/gst" "GST_PLUGIN_PATH=$PWD/tarball/build/gst"
}

skip_without_dpkg() {
  has_program dpkg && return
  echo "this is not a Debian system"
  return "$skipped_status"
}

package_runs() {
  skip_without_dpkg
  touch tarball/pipelines/{holiday.mp4,mine.sh,mine.py,mine.cpp,static-app/mine.c} \
    tarball/docs/{,elements/}notes.md tarball/docs/pictures/holiday.jpg
  export DEB_CXXFLAGS_APPEND=${best_target_only[*]}
  mv "$(tarball/scripts/package "${joined[@]}" "${options[@]}")" package.deb
  dpkg-deb --extract package.deb package
  expect_system_plugin "$PWD/package"

  as_new_user gst-launch-1.0 --quiet videotestsrc num-buffers=5 ! jpegenc ! avimux \
    ! filesink location=clip.avi
  as_new_user "GST_PLUGIN_PATH=$PWD/package/usr/lib" \
    package/usr/share/gst-cufilters/pipelines/clean-edges clip.avi edges.mp4
  [[ -s edges.mp4 ]] || die "the packaged recipe wrote nothing."
}

package_holds_the_recipes_and_manual_alone() {
  skip_without_dpkg
  diff <(git -C clone/pipelines ls-files | grep -vx meson.build | sort) \
    <(find package/usr/share/gst-cufilters/pipelines -type f ! -name '*.pyc' -printf '%P\n' | sort)
  diff <(git -C clone/docs ls-files | sort) \
    <(find package/usr/share/doc/gstreamer1.0-cufilters/docs -type f -printf '%P\n' | sort)
}

package_has_the_right_dependencies() {
  skip_without_dpkg
  local version plugin needed depends minor
  version=$(dpkg-deb --field package.deb Version)
  [[ -f clone/build/meson-dist/gst-cufilters-$version.tar.xz ]] ||
    die "debian/changelog and meson.build give different versions."
  apt-get --simulate --no-install-recommends install ./package.deb

  plugin=$(find package -name libgstcufilters.so)
  needed=$(readelf --dynamic "$plugin" | grep NEEDED)
  ! grep -E '\[lib(cu|nv|npp|stdc\+\+|gcc_s)' <<<"$needed" || die "the plugin must not need that."
  ! nm --dynamic --defined-only "$plugin" | grep -v ' gst_plugin_cufilters_' ||
    die "the plugin must not export that."

  depends=$(dpkg-deb --field package.deb Depends)
  [[ $depends == *libhwy* && $depends != *nvidia* && $depends != *cuda* ]] ||
    die "wrong dependencies: $depends"
  if cuda_is_wanted "${options[@]}"; then
    has_kernels "$plugin" || die "the package has no kernels."
    minor=$(pkg-config --modversion gstreamer-1.0 | cut -d. -f2)
    [[ $depends == *"plugins-bad1.0-0 (<< 1.$((minor + 1)))"* ]] ||
      die "GStreamer's CUDA library has no upper bound: $depends"
  fi
}

# The parent is as unlike this project as can be: C alone, no optimisation, and an old C++ standard.
# -march=native also offers the compiler the fused multiply-add that it must not use.
static_app_runs() {
  # The kernels would take longer than all the rest of this build, so they must be asked for.
  [[ " ${options[*]} " == *" -Dcuda=enabled "* ]] || options+=(-Dcuda=disabled)
  cp -r tarball/pipelines/static-app app
  unpack_tarball_into app/subprojects/gst-cufilters
  meson setup app/build app --buildtype=plain -Dcpp_std=c++14 "-Dcpp_args=${best_target_only[*]}" \
    "${options[@]/#-D/-Dgst-cufilters:}"
  meson install -C app/build --destdir "$PWD/app/staged"
  diff <(find app/staged ! -type d) - <<<app/staged/usr/local/bin/static-app
  as_new_user app/staged/usr/local/bin/static-app "${main_chain[@]}" | cmp - expected

  ! cuda_is_wanted "${options[@]}" || has_kernels app/build/static-app || die "it has no kernels."
  ! find app/build -path '*/tests/*.o' | grep . || die "the tests were built."
  local flag commands
  commands=$(ninja -C app/build -t commands static-app | grep -E ' -c \S+\.cpp$')
  for flag in -O3 -DNDEBUG -std=c++20 -ffp-contract=off; do
    ! grep -vF -- " $flag " <<<"$commands" || die "those commands lack $flag."
  done
}

check_install() {
  local proof status passed=0 failed=0 skipped=0
  require_packages git
  "$root/scripts/setup" "${user_options[@]}"
  git -C "$root" diff --quiet HEAD || say "The clone will lack the changes that are not committed."
  local options=("${user_options[@]}") nvcc
  # With the checkout's architectures, ccache has the kernels.
  if nvcc=$(find_nvcc); then
    options=("-Dgpu_architectures=$(local_gpu_architectures "$nvcc")" "${options[@]}")
  fi

  scratch=$(realpath "$(mktemp --directory)")
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch" || exit
  unset DESTDIR
  mkdir home
  export CCACHE_BASEDIR=$scratch # the folder's name is new each time
  as_new_user "GST_PLUGIN_PATH=$root/build/gst" gst-launch-1.0 --quiet "${main_chain[@]}" >expected
  [[ -s expected ]] || die "the checkout's build gave no frames."

  for proof in "${proofs[@]}"; do
    # As the condition of an if, a proof would go on after a command that failed.
    set +e
    (set -e; "$proof") &>log
    status=$?
    set -e
    case $status in
      0) passed=$((passed + 1)) && say "$proof: passed, at $SECONDS s" ;;
      "$skipped_status") skipped=$((skipped + 1)) && say "$proof: skipped, $(tail -n 1 log)" ;;
      *) failed=$((failed + 1)) && say "$proof: FAILED"$'\n'"$(tail -n 60 log)" ;;
    esac
  done
  echo "$passed passed, $failed failed, $skipped skipped"
  ((failed == 0))
}
