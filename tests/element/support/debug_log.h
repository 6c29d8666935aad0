// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <gst/gst.h>
#include <gtest/gtest.h>

#include <mutex>
#include <string>
#include <string_view>

#include "tests/element/support/leaks_of_others.h"

namespace cufilters::test {

/// While it lives, it keeps what GST_DEBUG=cufilters:4 shows.
class DebugLog {
 public:
  DebugLog() {
    changing_log_functions([this] { gst_debug_add_log_function(keep, this, nullptr); });
    gst_debug_set_active(TRUE);
    gst_debug_set_threshold_for_name(kCategory, GST_LEVEL_INFO);
  }
  DebugLog(const DebugLog&) = delete;
  DebugLog& operator=(const DebugLog&) = delete;
  ~DebugLog() {
    gst_debug_unset_threshold_for_name(kCategory);
    changing_log_functions([this] { gst_debug_remove_log_function_by_data(this); });
  }

  testing::AssertionResult says(const std::string& words) const {
    const std::scoped_lock lock(mutex_);
    if (text_.find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << words << "\" is not in the log:\n" << text_;
  }

 private:
  static constexpr const char* kCategory = "cufilters";

  static void keep(GstDebugCategory* category, GstDebugLevel, const gchar*, const gchar*, gint,
                   GObject*, GstDebugMessage* message, gpointer self) {
    if (std::string_view(gst_debug_category_get_name(category)) != kCategory) return;
    auto& log = *static_cast<DebugLog*>(self);
    const std::scoped_lock lock(log.mutex_);
    log.text_.append(gst_debug_message_get(message)).push_back('\n');
  }

  mutable std::mutex mutex_;
  std::string text_;
};

}  // namespace cufilters::test
