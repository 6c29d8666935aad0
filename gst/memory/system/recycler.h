// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace cufilters::gst {

/// Lends things that are costly to make. Each comes back when its last owner lets go, from any
/// thread, or is destroyed if the recycler has gone.
template <typename Thing>
class Recycler {
 public:
  /// Null if `limit` things are on loan. `make` returns a std::unique_ptr<Thing>.
  template <typename Make>
  std::shared_ptr<Thing> lend(std::size_t limit, Make make) {
    std::unique_ptr<Thing> thing = take(limit, make);
    if (!thing) return nullptr;
    return {thing.release(), [home = std::weak_ptr(state_)](Thing* returned) {
              std::unique_ptr<Thing> owned(returned);
              if (const auto state = home.lock()) {
                const std::scoped_lock lock(state->mutex);
                state->idle.push_back(std::move(owned));
              }
            }};
  }

 private:
  struct State {
    std::mutex mutex;
    std::vector<std::unique_ptr<Thing>> idle;
    std::size_t made = 0;
  };

  template <typename Make>
  std::unique_ptr<Thing> take(std::size_t limit, Make make) {
    const std::scoped_lock lock(state_->mutex);
    std::unique_ptr<Thing> thing;
    if (!state_->idle.empty()) {
      thing = std::move(state_->idle.back());
      state_->idle.pop_back();
    } else if (state_->made < limit) {
      // With room for all, a return cannot throw.
      state_->idle.reserve(state_->made + 1);
      thing = make();
      ++state_->made;
    }
    return thing;
  }

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace cufilters::gst
