// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/regions/box_tracks.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <utility>

namespace cufilters {
namespace {

/// As intersection over union. With less, a box is another object's, and must not end the hold.
constexpr double kLeastOverlap = 0.25;

double in_seconds(BoxTracks::Time time) {
  return std::chrono::duration<double>(time).count();
}

double twice_centre(std::int64_t start, std::int64_t length) {
  return static_cast<double>(2 * start + length);
}

struct Shift {
  double x;
  double y;
};

Shift shift_between(const Area& from, const Area& to) {
  return {(twice_centre(to.x, to.width) - twice_centre(from.x, from.width)) / 2,
          (twice_centre(to.y, to.height) - twice_centre(from.y, from.height)) / 2};
}

/// Of two stretches whose centres are that far apart.
double shared_length(double one, double other, double apart) {
  return std::clamp((one + other) / 2 - std::abs(apart), 0.0, std::min(one, other));
}

/// With `last` at the nearest place along its way.
double overlap_along(const Area& last, Sweep sweep, const Area& box) {
  const Shift apart = shift_between(last, box);
  const Shift way{static_cast<double>(sweep.x), static_cast<double>(sweep.y)};
  const double length = way.x * way.x + way.y * way.y;
  const double gone =
      length > 0 ? std::clamp((apart.x * way.x + apart.y * way.y) / length, 0.0, 1.0) : 0;
  const double shared = shared_length(last.width, box.width, apart.x - gone * way.x) *
                        shared_length(last.height, box.height, apart.y - gone * way.y);
  const auto size = [](const Area& area) { return static_cast<double>(area.width) * area.height; };
  return shared / (size(last) + size(box) - shared);
}

/// Rounded away from 0. Any longer would leave every frame from any place in it.
std::int64_t whole_pixels(double distance) {
  constexpr double kAllowance = 1e-6;
  const double length =
      std::min<double>(std::ceil(std::abs(distance) - kAllowance), 2 * kMaxFrameSide);
  return static_cast<std::int64_t>(std::copysign(length, distance));
}

void scale_stretch(std::int64_t& start, std::int64_t& length, double factor) {
  constexpr double kFarthest = 0x1p40;
  const auto scaled = [&](std::int64_t place) {
    return std::clamp(static_cast<double>(place) * factor, -kFarthest, kFarthest);
  };
  const auto end = static_cast<std::int64_t>(std::ceil(scaled(start + length)));
  start = static_cast<std::int64_t>(std::floor(scaled(start)));
  length = end - start;
}

}  // namespace

void BoxTracks::follow(std::span<const Area> boxes, Time now, Time hold) {
  now_ = now;
  hold_ = hold;
  const auto has_ended = [&](const Track& track) { return now - track.seen > hold; };
  if (spilt_ && now - spilling_since_ > hold) spilt_earlier_ = std::exchange(spilt_, std::nullopt);
  if (spilt_earlier_ && has_ended(*spilt_earlier_)) spilt_earlier_.reset();
  std::erase_if(tracks_, has_ended);

  const std::size_t followed = std::min<std::size_t>(boxes.size(), kMostRectangles);
  take_over(boxes.first(followed));
  for (const Area& box : boxes.subspan(followed)) spill({box, now});

  const auto excess =
      std::max<std::ptrdiff_t>(0, std::ssize(tracks_) + std::ssize(started_) - kMostRectangles);
  for (const Track& oldest : std::span(tracks_).first(excess)) spill(oldest);
  tracks_.erase(tracks_.begin(), tracks_.begin() + excess);
  tracks_.insert(tracks_.end(), started_.begin(), started_.end());
}

int BoxTracks::add_held(RegionList& list) const {
  int count = 0;
  for (const Track& track : tracks_) {
    if (track.seen != now_ && list.add(track.box, sweep_of(track))) ++count;
  }
  for (const std::optional<Track>& bounds : {spilt_, spilt_earlier_}) {
    if (bounds && list.add_bounds(bounds->box)) ++count;
  }
  return count;
}

void BoxTracks::scale(double across, double down) {
  const auto scale_track = [&](Track& track) {
    scale_stretch(track.box.x, track.box.width, across);
    scale_stretch(track.box.y, track.box.height, down);
    track.speed_x *= across;
    track.speed_y *= down;
  };
  std::ranges::for_each(tracks_, scale_track);
  if (spilt_) scale_track(*spilt_);
  if (spilt_earlier_) scale_track(*spilt_earlier_);
}

void BoxTracks::clear() {
  tracks_.clear();
  spilt_.reset();
  spilt_earlier_.reset();
}

Sweep BoxTracks::sweep_of(const Track& track) const {
  const double unseen = in_seconds(now_ - track.seen);
  return {whole_pixels(track.speed_x * unseen), whole_pixels(track.speed_y * unseen)};
}

BoxTracks::Match BoxTracks::best_match(const Area& box) {
  Match best;
  for (std::size_t index = 0; index < tracks_.size(); ++index) {
    Track& track = tracks_[index];
    if (track.is_taken) continue;
    const double overlap = overlap_along(track.box, sweeps_[index], box);
    if (overlap >= std::max(best.overlap, kLeastOverlap))
      best = {.overlap = overlap, .track = &track};
  }
  return best;
}

// A box ends one track at most, so a face that is missed stays hidden beside one that is found.
void BoxTracks::take_over(std::span<const Area> boxes) {
  sweeps_.clear();
  for (const Track& track : tracks_) sweeps_.push_back(sweep_of(track));
  matches_.clear();
  for (int index = 0; index < std::ssize(boxes); ++index) {
    matches_.push_back(best_match(boxes[index]));
    matches_.back().box = index;
  }
  std::ranges::sort(matches_, {},
                    [](const Match& match) { return std::pair(-match.overlap, match.box); });

  started_.clear();
  for (const Match& match : matches_) {
    const Area& box = boxes[match.box];
    Track* last =
        match.track != nullptr && match.track->is_taken ? best_match(box).track : match.track;
    Track& next = started_.emplace_back(Track{box, now_});
    if (last == nullptr) continue;
    last->is_taken = true;
    const Shift moved = shift_between(last->box, box);
    next.speed_x = moved.x / in_seconds(now_ - last->seen);
    next.speed_y = moved.y / in_seconds(now_ - last->seen);
  }
  std::erase_if(tracks_, std::mem_fn(&Track::is_taken));
}

void BoxTracks::spill(const Track& track) {
  const Sweep sweep{whole_pixels(track.speed_x * in_seconds(hold_)),
                    whole_pixels(track.speed_y * in_seconds(hold_))};
  const Area& last = track.box;
  const Area way = bounding(last, {last.x + sweep.x, last.y + sweep.y, last.width, last.height});
  if (!spilt_) spilling_since_ = now_;
  spilt_ = Track{spilt_ ? bounding(spilt_->box, way) : way, now_};
}

}  // namespace cufilters
