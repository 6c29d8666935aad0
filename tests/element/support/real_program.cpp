// SPDX-License-Identifier: LGPL-2.1-or-later
// The program that loads the plugin from GST_PLUGIN_PATH, and runs it on real hardware.
#include <gtest/gtest.h>

#include "tests/element/support/harness.h"
#include "tests/element/support/program.h"
#include "tests/support/gpu_or_skip.h"

namespace cufilters::test {
namespace {

Owned<GstContext> kept_context;

}  // namespace

std::vector<Hardware> all_hardware() {
  return {Hardware::cpu, Hardware::cuda};
}

std::vector<Hardware> gpu_hardware() {
  return {Hardware::cuda};
}

void start_program() {
  if (gst_registry_check_feature_version(gst_registry_get(), "cumedian", 0, 0, 0) == FALSE) {
    g_error("the cufilters plugin is not in GST_PLUGIN_PATH");
  }
}

void end_program() {
  kept_context.reset();
}

void start_test(Hardware hardware) {
  if (hardware == Hardware::cpu || kept_context || !gpu_or_skip()) return;
  const Harness first("cumedian", hardware);
  kept_context.reset(gst_element_get_context(first.filter(), "gst.cuda.context"));
  ASSERT_TRUE(kept_context) << "the element did not announce its CUDA context";
}

void end_test() {}

GstContext* shared_context() {
  return kept_context.get();
}

}  // namespace cufilters::test
