// SPDX-License-Identifier: LGPL-2.1-or-later
#include <gst/gst.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "tests/element/support/leaks_of_others.h"
#include "tests/element/support/program.h"

namespace cufilters::test {
namespace {

/// A push or a state change has no timeout of its own, so SIGALRM ends a test that deadlocks.
class Watchdog final : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override { postpone_watchdog(); }
  void OnTestEnd(const testing::TestInfo&) override { alarm(0); }
};

void fail_on_complaint(const gchar* domain, GLogLevelFlags level, const gchar* text, gpointer) {
  if ((level & (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)) != 0) {
    ADD_FAILURE() << "GLib logged: " << text;
  } else {
    g_log_default_handler(domain, level, text, nullptr);
  }
}

/// The leaks tracer reports when GStreamer ends, with a warning, which fails the program.
void end_tracers() {
  if (g_getenv("GST_TRACERS") == nullptr) return;
  GList* tracers = gst_tracing_get_active_tracers();
  EXPECT_NE(tracers, nullptr) << "GST_TRACERS names no tracer that GStreamer has";
  g_list_free_full(tracers, gst_object_unref);
  gst_deinit();
}

}  // namespace

void postpone_watchdog() {
  alarm(120);
}

}  // namespace cufilters::test

int main(int argc, char** argv) {
  using namespace cufilters::test;
  testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new Watchdog);
  changing_log_functions([&] { gst_init(&argc, &argv); });
  g_log_set_default_handler(fail_on_complaint, nullptr);

  start_program();
  const int status = RUN_ALL_TESTS();
  end_program();
  end_tracers();
  return testing::UnitTest::GetInstance()->Failed() ? 1 : status;
}
