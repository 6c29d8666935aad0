// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <functional>

namespace cufilters::gst {

/// Offers `adopt` the element's own context of that type, then its neighbours', and then the
/// application's, until it takes one. Returns whether it did.
///
/// GStreamer's helpers for CUDA and GL take the same steps. But they want the element's set_context
/// to write their result, from any thread, with no lock that the element could safely take.
bool search_for_context(GstElement* element, const char* type,
                        const std::function<bool(GstContext*)>& adopt);

/// Whether such a search made the query. It wants only contexts that exist already.
bool is_search_for_context(GstQuery* query);

}  // namespace cufilters::gst
