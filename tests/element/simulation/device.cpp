// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/simulation/device.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>
#include <vector>

#include "cpu/runtime/backend.h"
#include "gst/gpu/fenced_stream.h"
#include "tests/element/simulation/simulation.h"
#include "tests/element/support/heap_count.h"

namespace cufilters::test {
namespace {

using Ticket = Simulation::Ticket;

Simulation& simulation() {
  return Simulation::get();
}

class SimulatedEvent final : public Event {
 public:
  explicit SimulatedEvent(bool timed) : timed_(timed) { simulation().count_event(); }

  void record(Ticket ticket) {
    const auto held = simulation().lock();
    ticket_ = std::move(ticket);
  }

  Ticket ticket() const {
    const auto held = simulation().lock();
    return ticket_;
  }

  bool reached() const override {
    simulation().begin(Operation::wait);
    return simulation().is_done(ticket());
  }

  void wait() const override { simulation().wait(ticket()); }

  std::chrono::nanoseconds since(const Event& start) const override {
    if (!timed_ || !static_cast<const SimulatedEvent&>(start).timed_ || !reached() ||
        !start.reached()) {
      simulation().report_misuse("a time was read from events that have none");
    }
    return std::chrono::microseconds(1);
  }

 private:
  bool timed_;
  Ticket ticket_;
};

class SimulatedStream final : public Stream {
 public:
  explicit SimulatedStream(int gpu) : gpu_(gpu) {}

  void upload(std::uint8_t* device, const std::uint8_t* pinned, std::size_t bytes) override {
    simulation().begin(Operation::upload);
    queue_copy(device, gpu_, pinned, Simulation::kPinned, bytes);
  }

  void download(std::uint8_t* pinned, const std::uint8_t* device, std::size_t bytes) override {
    simulation().begin(Operation::download);
    queue_copy(pinned, Simulation::kPinned, device, gpu_, bytes);
  }

  void record(Event& event) override {
    simulation().begin(Operation::order);
    static_cast<SimulatedEvent&>(event).record(last());
  }

  void follow(const Event& event) override {
    simulation().begin(Operation::order);
    queue(nullptr, static_cast<const SimulatedEvent&>(event).ticket());
  }

  void follow_foreign(void* /*native_stream*/) override {
    simulation().begin(Operation::order);
    queue(nullptr, simulation().default_stream());
  }

  void lead_foreign(void* /*native_stream*/, const Event& /*event*/) override {
    simulation().report_misuse("the simulated CUDAMemory has no stream to lead");
  }

  void finish() override { simulation().wait(last()); }

  std::unique_ptr<Backend> make_backend() override;

  int gpu() const { return gpu_; }

  /// Waits, unless the device has failed.
  void drain() noexcept {
    gst::wait_unless_failed([&] { finish(); });
  }

  void queue(std::function<void()> work, Ticket also_after = nullptr) {
    const Uncounted bookkeeping;
    const auto held = simulation().lock();
    last_ = simulation().queue(std::move(work), last_, std::move(also_after));
  }

 private:
  Ticket last() const {
    const auto held = simulation().lock();
    return last_;
  }

  void queue_copy(std::uint8_t* to, int to_place, const std::uint8_t* from, int from_place,
                  std::size_t bytes) {
    const Uncounted bookkeeping;
    queue([=] {
      if (simulation().check_memory(to, bytes, to_place) &&
          simulation().check_memory(from, bytes, from_place)) {
        std::memcpy(to, from, bytes);
      }
    });
  }

  int gpu_;
  Ticket last_;
};

template <typename Byte>
bool suits_kernel(PlaneView<Byte> plane, const PlaneFormat& format, int gpu) {
  const auto address = reinterpret_cast<std::uintptr_t>(plane.data);
  if (plane.stride <= 0 || (address | plane.stride) % format.sample_bytes() != 0) {
    simulation().report_misuse("a kernel was given misaligned samples, or rows that run upwards");
    return false;
  }
  return simulation().check_memory(plane.data,
                                   (format.height - 1) * plane.stride + format.row_bytes(), gpu);
}

class SimulatedBackend final : public Backend {
 public:
  explicit SimulatedBackend(SimulatedStream& stream) : stream_(stream) {}

  Allocation allocate(std::size_t bytes) override {
    Allocation memory = simulation().allocate(bytes, stream_.gpu());
    memory.get_deleter() = [free = memory.get_deleter(), &stream = stream_](std::uint8_t* data) {
      stream.drain();  // as CUDA does
      free(data);
    };
    return memory;
  }

  void run(const Op& op, const Pass& pass, Place place) override {
    simulation().begin(Operation::launch);
    const Uncounted bookkeeping;
    stream_.queue([op, queued = pass, place,
                   inputs = std::vector(pass.inputs.begin(), pass.inputs.end()),
                   outputs = std::vector(pass.outputs.begin(), pass.outputs.end()),
                   gpu = stream_.gpu(), borrowed = std::weak_ptr(host_)]() mutable {
      const std::shared_ptr<Backend> host = borrowed.lock();
      if (!host) return simulation().report_misuse("a kernel outlived its back end");
      const auto is_usable = [&](const auto& operand) {
        const PlaneFormat& format = operand.format;
        return format.height * format.width == 0 || suits_kernel(operand.plane, format, gpu);
      };
      queued.inputs = inputs;
      queued.outputs = outputs;
      if (std::ranges::all_of(inputs, is_usable) && std::ranges::all_of(outputs, is_usable) &&
          (!outputs.empty() || suits_kernel(queued.target, queued.format, gpu))) {
        host->run(op, queued, place);
      }
    });
  }

  void clear(std::uint8_t* memory, std::size_t bytes) override {
    queue_write(memory, bytes, [=] { std::fill_n(memory, bytes, 0); });
  }

  const std::uint8_t* supply(int field, std::span<const std::byte> bytes) override {
    std::uint8_t* memory =
        supplies_.at(field).reserve(*this, std::max(bytes.size(), kUsualSupplyBytes));
    const Uncounted bookkeeping;
    queue_write(memory, bytes.size(), [memory, copy = std::vector(bytes.begin(), bytes.end())] {
      std::ranges::copy(copy, reinterpret_cast<std::byte*>(memory));
    });
    return memory;
  }

 private:
  template <typename Write>
  void queue_write(std::uint8_t* memory, std::size_t bytes, Write write) {
    simulation().begin(Operation::launch);
    const Uncounted bookkeeping;
    stream_.queue([=, gpu = stream_.gpu()] {
      if (simulation().check_memory(memory, bytes, gpu)) write();
    });
  }

  SimulatedStream& stream_;
  std::array<GrowingBuffer, 2> supplies_;
  std::shared_ptr<Backend> host_ = cpu::make_backend(1);
};

std::unique_ptr<Backend> SimulatedStream::make_backend() {
  return std::make_unique<SimulatedBackend>(*this);
}

class SimulatedDevice final : public Device {
 public:
  explicit SimulatedDevice(int gpu) : gpu_(gpu) {}

  const void* context() const override {
    static constexpr std::array<char, kSimulatedGpus> kContexts{};
    return &kContexts.at(gpu_);
  }

  Allocation allocate(std::size_t bytes) override { return simulation().allocate(bytes, gpu_); }

  Allocation allocate_pinned(std::size_t bytes) override {
    return simulation().allocate(bytes, Simulation::kPinned);
  }

  std::unique_ptr<Stream> make_stream() override { return std::make_unique<SimulatedStream>(gpu_); }
  std::unique_ptr<Event> make_event(Timing timing) override {
    return std::make_unique<SimulatedEvent>(timing == Timing::on);
  }

 private:
  int gpu_;
};

}  // namespace

std::shared_ptr<Device> open_simulated_device(int gpu) {
  return std::make_shared<SimulatedDevice>(gpu);
}

}  // namespace cufilters::test
