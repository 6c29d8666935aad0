#!/usr/bin/env bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Usage: scripts/lib/without_toolkit.sh COMMAND [ARGUMENT...]
#
# Runs a command that cannot see the CUDA Toolkit. The toolkit is covered in a mount namespace of
# the command's own, so nothing changes for any other process. It fails where that is not allowed.
set -euo pipefail
lib=$(dirname "$(realpath "$0")")
source "$lib/common.sh"
source "$lib/cuda.sh"

if [[ $1 != --inside ]]; then
  find_nvcc >/dev/null || exec "$@"
  exec unshare --map-root-user --mount "$0" --inside "$@"
fi
shift

toolkit=$("$(find_nvcc)" --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p')
mount -t tmpfs empty "$toolkit"
# Wrappers and other toolkits' compilers remain.
for nvcc in $(type -ap nvcc) /usr/local/cuda/bin/nvcc; do
  [[ ! -f $nvcc ]] || mount --bind /dev/null "$nvcc"
done
exec "$@"
