// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/runner.h"

#include <algorithm>
#include <utility>

namespace cufilters::test {
namespace {

class HostRunner final : public Runner {
 public:
  explicit HostRunner(std::unique_ptr<Backend> backend) : filtering_(std::move(backend)) {}

  Filtering& filtering() override { return filtering_; }

  void run(const PackedFrame& source, PackedFrame& target, Scan scan) override {
    filtering_.run(source.layout.source_at(source.bytes.data()),
                   target.layout.target_at(target.bytes.data()), scan);
  }

 private:
  Filtering filtering_;
};

class DeviceRunner final : public Runner {
 public:
  explicit DeviceRunner(std::shared_ptr<Device> device)
      : device_(std::move(device)),
        stream_(device_->make_stream()),
        filtering_(stream_->make_backend()) {}

  Filtering& filtering() override { return filtering_; }

  void run(const PackedFrame& source, PackedFrame& target, Scan scan) override {
    // Blocks of the exact size let compute-sanitizer see any access past a frame's end.
    const Allocation on_device_source = upload(source.bytes);
    const Allocation on_device_target = upload(target.bytes);
    filtering_.run(source.layout.source_at(on_device_source.get()),
                   target.layout.target_at(on_device_target.get()), scan);
    stream_->download(pinned_.get(), on_device_target.get(), target.bytes.size());
    stream_->finish();
    std::copy_n(pinned_.get(), target.bytes.size(), target.bytes.begin());
  }

 private:
  Allocation upload(const Bytes& bytes) {
    if (bytes.size() > pinned_size_) {
      pinned_ = device_->allocate_pinned(bytes.size());
      pinned_size_ = bytes.size();
    }
    std::copy(bytes.begin(), bytes.end(), pinned_.get());
    Allocation block = device_->allocate(bytes.size());
    stream_->upload(block.get(), pinned_.get(), bytes.size());
    stream_->finish();
    return block;
  }

  std::shared_ptr<Device> device_;
  std::unique_ptr<Stream> stream_;
  Filtering filtering_;
  Allocation pinned_;
  std::size_t pinned_size_ = 0;
  // Holding one block keeps the driver from unmapping its pool of small blocks after each frame.
  Allocation anchor_ = device_->allocate(1);
};

}  // namespace

std::unique_ptr<Runner> make_host_runner(std::unique_ptr<Backend> backend) {
  return std::make_unique<HostRunner>(std::move(backend));
}

std::unique_ptr<Runner> make_device_runner(std::shared_ptr<Device> device) {
  return std::make_unique<DeviceRunner>(std::move(device));
}

}  // namespace cufilters::test
