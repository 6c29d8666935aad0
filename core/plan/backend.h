// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/op.h"
#include "core/ops/pass.h"
#include "core/plan/memory.h"
#include "core/regions/outline.h"

namespace cufilters {

/// Room for any frame's regions but their masks, so that nothing is allocated as they come and go.
constexpr std::size_t kUsualSupplyBytes =
    kMostRectangles * (sizeof(Rectangle) + sizeof(Outline)) + sizeof(Outline);

/// Runs ops on its own kind of memory, for one thread at a time. On a device the work is only
/// queued. Failures are exceptions.
class Backend : public Allocator {
 public:
  /// Which step a pass is. That names one op until forget_steps(), so the back end may keep what
  /// it derives from the op.
  struct Place {
    int step = 0;
    bool aside = false;  // between fork() and join(), it may overlap the steps that are not
  };

  /// Before a picture's supply() and steps.
  virtual void begin_picture() {}
  virtual void run(const Op& op, const Pass& pass, Place place) = 0;
  virtual void forget_steps() {}

  /// Zeros that ops can write, and the host can read without waiting.
  virtual Allocation allocate_readable(std::size_t bytes) { return allocate(bytes); }
  virtual void clear(std::uint8_t* memory, std::size_t bytes) = 0;
  /// The bytes in the back end's own kind of memory, until the next call for that field. They must
  /// last until the picture's steps have been given to run().
  virtual const std::uint8_t* supply(int field, std::span<const std::byte> bytes) = 0;

  virtual void fork() {}
  virtual void join() {}
  /// In place of join(), after a failure: ends whatever work the caller could not wait for.
  virtual void abandon() noexcept {}
};

}  // namespace cufilters
