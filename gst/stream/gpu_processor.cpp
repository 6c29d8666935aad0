// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>
#include <utility>
#include <vector>

#include "gst/gpu/stopwatch.h"
#include "gst/stream/processor.h"
#include "gst/support/log.h"
#include "gst/video/spare_row.h"

namespace cufilters::gst {
namespace {

/// The last takes any frame.
using Routes = std::vector<std::unique_ptr<Route>>;

std::pair<Route*, TargetFrame> begin_first(const Routes& routes, const VideoBuffer& frame) {
  for (const std::unique_ptr<Route>& route : routes) {
    if (const std::optional<TargetFrame> planes = route->begin(frame))
      return {route.get(), *planes};
  }
  throw std::logic_error("no route takes the frame");
}

class GpuProcessor final : public Processor {
 public:
  GpuProcessor(GstElement* element, std::unique_ptr<Gpu> gpu, int threads)
      : element_(element),
        session_(element, std::move(gpu)),
        memories_(element, &session_),
        executor_(session_.compute->make_backend()),
        input_routes_(make_routes(GST_MAP_READ, threads)),
        output_routes_(make_routes(GST_MAP_WRITE, threads)),
        stopwatch_(*session_.link->device, *session_.compute, *session_.link->stats) {
    // Frames are allocated after negotiation, too late to turn to the CPU. So try for a 1080p one.
    constexpr std::size_t kTrialBytes = 3 << 20;
    session_.link->device->allocate(kTrialBytes);
    session_.link->device->allocate_pinned(kTrialBytes);
  }

  GpuProcessor(const GpuProcessor&) = delete;
  GpuProcessor& operator=(const GpuProcessor&) = delete;

  ~GpuProcessor() override {
    // Kernels may still be using the back end's memory.
    wait_unless_failed([&] { finish(); });
    GpuProcessor::collect_stats();
  }

  void process(const Job& job, const VideoBuffer& input, const VideoBuffer& output) override {
    try {
      queue_frame(job, input, output);
    } catch (const std::exception&) {
      // No fence guards what has been queued so far, and both buffers go back to their pools.
      wait_unless_failed([&] { finish(); });
      close_routes();
      throw;
    }
    close_routes();
  }

  void release_input() override {
    for (const std::unique_ptr<Route>& route : input_routes_) route->release();
  }

  void finish() override { session_.compute->finish(); }

  const Memories& memories() const override { return memories_; }
  bool on_gpu() const override { return true; }
  bool answer_context_query(GstQuery* query) override {
    return session_.gpu->answer_context_query(query);
  }
  const std::shared_ptr<Stats>& stats() const override { return session_.link->stats; }

  // The stats stay readable when the device has failed. The streaming thread reports that.
  void collect_stats() override {
    wait_unless_failed([&] { stopwatch_.collect(); });
    session_.link->stats->set_readings(executor_.readings());
  }

 private:
  /// Where nothing downstream waits for frames, the host would queue hundreds, and a seek or a
  /// stop would wait for them all. This many keep the device busy.
  static constexpr std::size_t kFramesInFlight = 8;

  /// Frames that come further apart find the device idle, and it runs kernels as fast as the host
  /// can queue them.
  static constexpr std::chrono::milliseconds kLivePeriod{4};
  using Clock = std::chrono::steady_clock;

  Routes make_routes(GstMapFlags access, int threads) {
    Routes routes;
    for (const std::unique_ptr<Memory>& memory : memories_)
      routes.push_back(memory->make_route(access));
    routes.push_back(make_staging_route(session_, access, threads));
    return routes;
  }

  void queue_frame(Job job, const VideoBuffer& input, const VideoBuffer& output) {
    const Clock::time_point now = Clock::now();
    session_.is_live = now - std::exchange(last_frame_, now) > kLivePeriod;
    job.on_one_stream = session_.is_live;
    in_flight_.front().wait();
    const auto [from, source] = begin_first(input_routes_, input);
    const auto [to, target] = begin_first(output_routes_, output);
    const std::array routes{from->description(), to->description()};
    if (std::exchange(logged_routes_, routes) != routes) {
      GST_INFO_OBJECT(element_, "input: %s; output: %s", routes[0], routes[1]);
    }

    stopwatch_.start();
    executor_.run(job, as_source(source), target);
    fill_spare_rows(output, target, executor_.backend());
    stopwatch_.stop();
    const Fence done = session_.compute.mark();
    *std::shift_left(in_flight_.begin(), in_flight_.end(), 1) = done;
    from->end(input, done);
    to->end(output, done);
  }

  void close_routes() noexcept {
    for (const Routes* routes : {&input_routes_, &output_routes_}) {
      for (const std::unique_ptr<Route>& route : *routes) route->close();
    }
  }

  GstElement* element_;
  GpuSession session_;
  Memories memories_;
  Executor executor_;
  Routes input_routes_;
  Routes output_routes_;
  Stopwatch stopwatch_;
  std::array<Fence, kFramesInFlight> in_flight_;  // oldest first
  Clock::time_point last_frame_ = Clock::now();
  std::array<const char*, 2> logged_routes_{};
};

}  // namespace

std::shared_ptr<Processor> make_gpu_processor(GstElement* element, std::unique_ptr<Gpu> gpu,
                                              int threads) {
  return std::make_shared<GpuProcessor>(element, std::move(gpu), threads);
}

}  // namespace cufilters::gst
