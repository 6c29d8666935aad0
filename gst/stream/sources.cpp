// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/stream/sources.h"

#include <algorithm>
#include <string>

#include "core/regions/region_settings.h"
#include "gst/support/errors.h"

namespace cufilters::gst {

Source& Sources::see(const FrameNotes& frame, std::chrono::nanoseconds now) {
  if (sources_.size() == kMost && !sources_.contains(frame.source)) {
    throw BadInput("The batches have more than " + std::to_string(kMost) +
                   " sources at a time: share them among several elements");
  }
  Source& source = sources_[frame.source];
  source.pad = frame.pad;
  source.last_seen = now;
  return source;
}

void Sources::forget_history() {
  for (auto& [id, source] : sources_) source.history.forget();
}

void Sources::drop_held_boxes() {
  for (auto& [id, source] : sources_) source.tracking.tracks.clear();
}

template <typename Predicate>
void Sources::free_where(Predicate has_gone) {
  if (std::ranges::none_of(sources_, has_gone)) return;
  finish_kernels_();
  std::erase_if(sources_, has_gone);
}

void Sources::free_pad(unsigned pad) {
  // Metas that an application makes may name only the camera.
  const bool has_pads =
      std::ranges::any_of(sources_, [](const auto& entry) { return entry.second.pad != 0; });
  free_where(
      [&](const auto& entry) { return (has_pads ? entry.second.pad : entry.first.camera) == pad; });
}

void Sources::free_unseen(std::chrono::nanoseconds now) {
  constexpr std::chrono::seconds kLongestHold(RegionSettings::kLongestHold);
  free_where([&](const auto& entry) { return now - entry.second.last_seen > kLongestHold; });
}

}  // namespace cufilters::gst
