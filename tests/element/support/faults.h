// SPDX-License-Identifier: LGPL-2.1-or-later
// What every fault must look like to an application.
#pragma once

#include <string>
#include <vector>

#include "tests/element/support/checks.h"
#include "tests/element/support/debug_log.h"
#include "tests/element/support/harness.h"
#include "tests/element/support/pipeline.h"

namespace cufilters::test {

/// Returns the error.
inline Complaint expect_one_error(Bin& bin, const std::string& cause) {
  const std::vector<Complaint> errors = bin.take_errors();
  if (errors.empty()) {
    ADD_FAILURE() << "no error says: " << cause;
    return {};
  }
  EXPECT_EQ(errors.size(), 1U) << "the last is: " << errors.back().text;
  EXPECT_TRUE(errors.front().mentions(cause)) << errors.front().text;
  return errors.front();
}

/// backend=cuda must fail to start, and backend=auto must use the CPU. Both must name the cause.
inline void expect_gpu_unusable(const std::string& cause, Context context = Context::shared) {
  Pipeline pipeline(kFeed + (" ! cumedian ! " + keeper()), Hardware::cuda, context);
  EXPECT_FALSE(pipeline.try_run());
  EXPECT_EQ(expect_one_error(pipeline, cause).code, GST_RESOURCE_ERROR_NOT_FOUND);
  pipeline.stop();

  const DebugLog log;
  const VideoInfo info("NV12", 37, 23);
  const Clip clip = noise_clip(info, 2);
  pipeline.set("backend", "auto");
  pipeline.run(clip);
  EXPECT_TRUE(is_filtered(pipeline.take_pictures(info), MedianSettings{}, clip));
  EXPECT_EQ(pipeline.total_stats().backend, "cpu");
  EXPECT_TRUE(log.says("back end: cpu ("));
  EXPECT_TRUE(log.says(cause));
}

/// A flush lets an element that has failed try again.
inline void expect_recovery(Harness& median, const Picture& picture) {
  median.send(gst_event_new_flush_start());
  median.send(gst_event_new_flush_stop(TRUE));
  median.send_segment();
  EXPECT_TRUE(is_filtered(median.result_of(picture), MedianSettings{}, picture));
}

}  // namespace cufilters::test
