// SPDX-License-Identifier: LGPL-2.1-or-later
// After a failure, the caller waits for its own stream and then lets go of the frames. No kernel
// may still be writing to them from the back end's second stream.
#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "cuda/runtime/backend.h"
#include "cuda/runtime/handles.h"
#include "tests/support/gpu_or_skip.h"
#include "tests/support/packing.h"
#include "tests/support/patterns.h"
#include "tests/support/runner.h"
#include "tests/support/runtime_context.h"
#include "tests/support/settings.h"

namespace cufilters::test {
namespace {

/// Each CUDA call makes its context current first, so this fails any one of them.
class FailingContext final : public cuda::Context {
 public:
  void fail_after(int calls) { calls_to_failure_ = calls; }

  const void* handle() const override { return real_->handle(); }
  bool push() noexcept override { return calls_to_failure_-- != 0 && real_->push(); }
  void pop() noexcept override { real_->pop(); }
  void warn(const char* message) noexcept override { real_->warn(message); }

 private:
  std::shared_ptr<cuda::Context> real_ = runtime_context();
  int calls_to_failure_ = -1;
};

TEST(SideStream, NoWorkOutlastsAFailedFrame_cuda) {
  if (!gpu_or_skip()) return;
  // Three slow planes, of which two take turns on the second stream.
  const VideoInfo info("Y444", 2048, 2048);
  const FrameLayout layout = make_layout(info);
  const Bytes frame = pack(noise(info), layout);
  const auto context = std::make_shared<FailingContext>();
  const Allocation source = cuda::allocate_device(context, layout.size);
  const Allocation target = cuda::allocate_device(context, layout.size);
  const Allocation early_copy = cuda::allocate_device(context, layout.size);
  const cuda::StreamHandle stream = cuda::create_stream(context);
  const auto copy = [&](void* to, const void* from) {
    cuda::check(cudaMemcpyAsync(to, from, layout.size, cudaMemcpyDefault, stream.get()), "copy");
  };
  const auto settled = [&](const Allocation& on_device) {
    cuda::check(cudaDeviceSynchronize(), "finish its work");
    Bytes bytes(layout.size);
    copy(bytes.data(), on_device.get());
    return bytes;
  };
  copy(source.get(), frame.data());
  Filtering filtering(cuda::make_backend(context, stream.get()));
  filtering.plan = plan_for(MedianSettings{.radius = 30}, info);
  const auto run = [&] {
    filtering.run(layout.source_at(source.get()), layout.target_at(target.get()));
  };
  run();  // from now on no call allocates, which would wait for the device

  constexpr int kCalls = 5;  // the fork, three planes and the join
  for (int calls = 0; calls < kCalls; ++calls) {
    copy(target.get(), source.get());
    context->fail_after(calls);
    EXPECT_THROW(run(), std::runtime_error);
    copy(early_copy.get(), target.get());
    EXPECT_TRUE(settled(early_copy) == settled(target)) << "after " << calls << " calls";
  }
  context->fail_after(kCalls);
  EXPECT_NO_THROW(run());
  context->fail_after(-1);
}

}  // namespace
}  // namespace cufilters::test
