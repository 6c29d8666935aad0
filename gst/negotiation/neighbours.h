// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

namespace cufilters::gst {

/// Whether, on some branch, the first element that knows device memory is one of ours.
bool is_followed_by_filter(GstPad* source_pad, bool only_on_gpu);

/// Answers is_followed_by_filter's query, if it is one and is meant for this pad.
bool answer_neighbour(GstPad* sink_pad, GstQuery* query, bool on_gpu);

}  // namespace cufilters::gst
