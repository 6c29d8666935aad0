// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>

#include <any>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "gst/property.h"

namespace cufilters::gst {

/// A settings struct that any thread may change, and that is only ever read whole.
class SharedSettings {
 public:
  using Version = std::uint64_t;
  struct EndUse {
    void operator()(SharedSettings* settings) const;
  };
  /// The settings are in use while this lives.
  using Use = std::unique_ptr<SharedSettings, EndUse>;

  explicit SharedSettings(std::any defaults) : value_(std::move(defaults)) {}

  /// While the settings are in use, a string that cannot be read throws std::invalid_argument and
  /// changes nothing. Before that there is often no bus to tell, so its fault waits for
  /// begin_use().
  void set(const Property& property, const GValue* value);
  void get(const Property& property, GValue* value) const;

  /// Throws std::invalid_argument if a string that cannot be read is still set.
  [[nodiscard]] Use begin_use();

  std::any snapshot() const;
  /// Nothing, unless there has been a set() since the call that left `seen` as it is. It starts as
  /// 0.
  std::optional<std::any> snapshot_if_changed(Version& seen) const;

 private:
  struct Text {
    std::string typed;
    std::optional<std::string> fault;
  };

  void set_text(const Property& property, const GValue* value);

  mutable std::mutex mutex_;
  std::any value_;
  std::map<const Property*, Text> texts_;  // those that are not NULL
  Version version_ = 1;
  bool in_use_ = false;
};

}  // namespace cufilters::gst
