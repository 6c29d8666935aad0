# shellcheck shell=bash
# SPDX-License-Identifier: LGPL-2.1-or-later
#
# Carries a picture's Exif data and colour profile over to its filtered copy, byte for byte.
# GStreamer's jpegparse and jifmux would keep only the tags that they know, and no profile.

# slice FILE OFFSET SIZE
slice() {
  dd "if=$1" "skip=$2" "count=$3" iflag=skip_bytes,count_bytes status=none
}

# Prints the first 16 bytes at an offset of a file, in hexadecimal.
peek() {
  slice "$1" "$2" 16 | basenc --base16
}

# A JPEG segment is FF, its kind and its length; the pixels start with the kind DA.
jpeg_metadata() {
  local offset=2 start size
  while start=$(peek "$1" "$offset") && [[ $start == FF??????* && $start != FFDA* ]]; do
    size=$((2 + 16#${start:4:4}))
    case $start in
      FFFF*) size=1 ;; # padding
      FFE1????45786966* | FFE2????4943435F*) slice "$1" "$offset" "$size" ;; # "Exif", "ICC_"
    esac
    offset=$((offset + size))
  done
}

# A PNG chunk is its length, its kind, its data and a checksum; the pixels start with "IDAT".
png_metadata() {
  local offset=8 start size
  while start=$(peek "$1" "$offset") && [[ ${#start} == 32 && ${start:8:8} != 49444154 ]]; do
    size=$((12 + 16#${start:0:8}))
    case ${start:8:8} in
      65584966 | 69434350) slice "$1" "$offset" "$size" ;; # "eXIf", "iCCP"
    esac
    offset=$((offset + size))
  done
}

# with_metadata ORIGINAL COPY
# Prints COPY, as jpegenc or pngenc wrote it, with the metadata behind its JFIF or IHDR header.
with_metadata() {
  local header=20 metadata=jpeg_metadata
  [[ $(peek "$2" 0) == FFD8* ]] || header=33 metadata=png_metadata
  slice "$2" 0 "$header"
  "$metadata" "$1"
  tail -c "+$((header + 1))" -- "$2"
}
