// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/nvmm/objects.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "gst/memory/nvmm/sdk.h"
#include "gst/support/errors.h"

namespace cufilters::gst::deepstream {
namespace {

constexpr unsigned kNoCamera = G_MAXUINT;

struct Span {
  std::int64_t start;
  std::int64_t length;
};

/// The pixels that it touches. What is no number covers everything, which is reported as a fault.
Span span_of(double start, double length) {
  constexpr double kFar = G_MAXUINT32;
  if (!std::isfinite(start + length)) return {G_MININT32, G_MAXUINT32};
  const auto first = static_cast<std::int64_t>(std::floor(std::clamp(start, -kFar, kFar)));
  const auto end = static_cast<std::int64_t>(std::ceil(std::clamp(start + length, -kFar, kFar)));
  return {first, length == 0 ? 0 : end - first};
}

Detection detection_of(const ObjectMeta& object) {
  const Span across = span_of(object.left, object.width);
  const Span down = span_of(object.top, object.height);
  // Trackers and clustering give -0.1 where they have no confidence.
  return {.area = {across.start, down.start, across.length, down.length},
          .label = object.label,
          .confidence = known_confidence(object.confidence)};
}

}  // namespace

void read_notes(GstBuffer* buffer, unsigned capacity, std::span<FrameNotes> notes) {
  if (notes.empty()) return;
  FrameNotes* current = nullptr;
  int views = 1;
  const auto begin_frame = [&](const FrameMeta& frame) {
    // A tiler has made one frame of a batch, and put all the objects in that frame's terms.
    if (capacity == 1 && (frame.batch_id > 0 || current != nullptr)) notes.front().is_tiled = true;
    if (notes.front().is_tiled && capacity == 1) {
      current = &notes.front();
      current->source = {kNoCamera};
      current->pad = kNoCamera;
      current->time = GST_CLOCK_TIME_NONE;
      return;
    }
    if (frame.batch_id >= notes.size()) {
      throw BadInput("DeepStream's metas describe frame " + std::to_string(frame.batch_id) +
                     " of a batch that has only " + std::to_string(notes.size()));
    }
    current = &notes[frame.batch_id];
    current->source = {frame.source_id};
    current->pad = frame.pad_index;
    current->time = frame.time;
    views = std::max(views, frame.views);
  };
  visit_metas(buffer, std::cref(begin_frame), [&](const ObjectMeta& object) {
    current->detections.push_back(detection_of(object));
  });
  // A camera's views follow each other. Not every muxer numbers them.
  for (std::size_t place = 1; views > 1 && place < notes.size(); ++place) {
    const SourceId before = notes[place - 1].source;
    if (notes[place].source.camera == before.camera)
      notes[place].source.view = (before.view + 1) % views;
  }
}

std::optional<unsigned> ended_pad(GstEvent* event) {
  const GstStructure* fields = gst_event_get_structure(event);
  guint pad = 0;
  if (!ends_source(event) || fields == nullptr ||
      gst_structure_get_uint(fields, "source-id", &pad) == FALSE) {
    return std::nullopt;
  }
  return pad;
}

}  // namespace cufilters::gst::deepstream
