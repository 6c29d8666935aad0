// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "gst/stream/settings.h"

namespace cufilters::gst {

/// Settings that any thread may change, and that are only ever read whole. A property is known by
/// its index in Settings::properties().
class SharedSettings {
 public:
  using Version = std::uint64_t;
  struct EndUse {
    void operator()(SharedSettings* settings) const;
  };
  /// The settings are in use while this lives.
  using Use = std::unique_ptr<SharedSettings, EndUse>;

  explicit SharedSettings(const Filter& filter) : settings_(filter) {}

  /// While the settings are in use, a value that cannot be taken changes nothing, and the result
  /// is a warning. Before that there is often no bus to tell, so its fault waits for begin_use().
  std::optional<std::string> set(std::size_t index, const Property::Value& value);
  /// Calls take(value). A string is as it was typed.
  void get(std::size_t index, const std::function<void(const Property::Value&)>& take);

  /// Throws std::invalid_argument if a string that cannot be read is still set.
  [[nodiscard]] Use begin_use();

  ProcessorSettings processor() const;
  /// Does nothing unless there has been a set() since the call that left `seen` as it is. It starts
  /// as 0.
  void update(Settings& copy, Version& seen) const;

 private:
  struct Text {
    std::optional<std::string> typed;
    std::optional<std::string> fault;
  };

  mutable std::mutex mutex_;
  Settings settings_;
  std::map<std::size_t, Text> texts_;  // those that have been set
  Version version_ = 1;
  bool in_use_ = false;
};

}  // namespace cufilters::gst
