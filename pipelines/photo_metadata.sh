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

# Each of these prints a line for each part before the pixels: its offset, size and first bytes.

# A JPEG segment is FF, its kind and its length; the pixels start with the kind DA.
jpeg_parts() {
  local offset=2 start size
  while start=$(peek "$1" "$offset") && [[ $start == FF??????* && $start != FFDA* ]]; do
    size=$((2 + 16#${start:4:4}))
    [[ $start != FFFF* ]] || size=1 # padding
    echo "$offset $size $start"
    offset=$((offset + size))
  done
}

# A PNG chunk is its length, its kind, its data and a checksum; the pixels start with "IDAT".
png_parts() {
  local offset=8 start size
  while start=$(peek "$1" "$offset") && [[ ${#start} == 32 && ${start:8:8} != 49444154 ]]; do
    size=$((12 + 16#${start:0:8}))
    echo "$offset $size $start"
    offset=$((offset + size))
  done
}

# The number of components, from the frame header.
jpeg_colours() {
  jpeg_parts "$1" | sed -nE 's/.* FFC[0-2].{14}(..).*/\1/p'
}

# The colour bit of IHDR's type.
png_colours() {
  echo $((16#$(peek "$1" 25 | cut -c1-2) & 2))
}

# with_metadata ORIGINAL COPY
# Prints COPY, as jpegenc or pngenc wrote it, with the metadata behind its JFIF or IHDR header.
with_metadata() {
  local type=jpeg header=20 exif='FFE1.{4}45786966' profile='FFE2.{4}4943435F' # "Exif", "ICC_"
  if [[ $(peek "$2" 0) != FFD8* ]]; then
    type=png header=33 exif='.{8}65584966' profile='.{8}69434350' # "eXIf", "iCCP"
  fi
  # Decoders turn CMYK, and gray with alpha, into colours that the profile does not describe.
  local kept=$exif offset size start
  [[ $("${type}_colours" "$1") != "$("${type}_colours" "$2")" ]] || kept+="|$profile"

  slice "$2" 0 "$header"
  "${type}_parts" "$1" | while read -r offset size start; do
    [[ ! $start =~ ^($kept) ]] || slice "$1" "$offset" "$size"
  done
  tail -c "+$((header + 1))" -- "$2"
}
