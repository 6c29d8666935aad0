// SPDX-License-Identifier: LGPL-2.1-or-later
// The chroma row that an interlaced 4:2:0 frame of 4n + 2 lines, such as 486, is short of.
//
// By the format's sizes, the bottom field of such a frame lacks its last chroma row. Decoders and
// gst_video_frame_copy leave that row out, so it is never read here. But GStreamer's default layout
// has room for it, and videoconvert colours the last line from it: unwritten, that line is green.
#pragma once

#include "core/plan/backend.h"
#include "gst/video/video_buffer.h"

namespace cufilters::gst {

/// The frame's format, with each plane as high as it is with its spare row.
Format with_spare_rows(const VideoBuffer& frame);

/// Repeats the bottom field's last chroma row in the spare one, if the frame has that.
/// `planes` are the frame's, where the back end can reach them.
void fill_spare_rows(const VideoBuffer& frame, const TargetFrame& planes, Backend& backend);

}  // namespace cufilters::gst
