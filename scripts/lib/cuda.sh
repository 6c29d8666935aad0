# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Finds out what this machine offers for the CUDA back end.

readonly oldest_gpu_architecture=75

# Prints the nvcc that Meson would pick.
find_nvcc() {
  command -v nvcc || command -v /usr/local/cuda/bin/nvcc
}

# cuda_is_wanted [MESON_OPTION...]
cuda_is_wanted() {
  [[ " $* " != *" -Dcuda=disabled "* ]] && find_nvcc >/dev/null
}

# Fails where the toolkit is too old for C++20, or rejects the host compiler as too new.
nvcc_works() {
  "$1" -std=c++20 -ccbin "${CXX:-c++}" -E -x cu /dev/null >/dev/null
}

# Prints the compute capabilities of the GPUs here, as "86,90". Prints nothing, which means every
# architecture, where the given nvcc has no machine code for one of them.
local_gpu_architectures() {
  local capabilities supported architecture
  if ! capabilities=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null); then
    # With no GPU to build for, save time: the oldest PTX runs on any, and Hopper is the tuned one.
    echo "$oldest_gpu_architecture-ptx,90"
    return
  fi
  capabilities=$(tr -d . <<<"$capabilities" | sort -u)
  supported=$("$1" --list-gpu-code)
  for architecture in $capabilities; do
    grep -qxF "sm_$architecture" <<<"$supported" || return 0
    ((architecture >= oldest_gpu_architecture)) || return 0
  done
  paste -sd, <<<"$capabilities"
}
