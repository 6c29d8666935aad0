// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/system/mirrored_buffer.h"

#include <utility>

namespace cufilters::gst {

MirroredBuffer::MirroredBuffer(std::shared_ptr<DeviceLink> owner, std::size_t size)
    : owner_(std::move(owner)), size_(size) {}

MirroredBuffer::~MirroredBuffer() {
  wait_unless_failed([&] {
    host_complete_.wait();
    wait_for_uploads();
    for (const Fence& reader : device_readers_) reader.wait();
  });
}

std::uint8_t* MirroredBuffer::read_on_host() {
  std::unique_lock lock(mutex_);
  if (std::exchange(output_unread_, false)) owner_->host_reads_output = true;
  if (!host_current_) start_download();
  std::uint8_t* data = host_copy();
  const Fence download = host_complete_;
  // Readers on the device need not wait with us.
  lock.unlock();
  download.wait();
  return data;
}

std::uint8_t* MirroredBuffer::begin_host_write() {
  std::uint8_t* data = read_on_host();
  const std::scoped_lock lock(mutex_);
  // An upload may still be reading the old bytes.
  wait_for_uploads();
  device_current_ = false;
  ++host_writers_;
  return data;
}

void MirroredBuffer::host_has_written(const std::uint8_t* end) {
  // Parts this small let the upload overlap the host's copy even at 1080p, and save a fifth at 4K.
  constexpr std::ptrdiff_t kLeastUpload = 1 << 20;
  const std::scoped_lock lock(mutex_);
  if (end - (host_.get() + uploaded_early_) < kLeastUpload) return;
  upload_up_to(end - host_.get(), owner_->up);
}

void MirroredBuffer::end_host_write() {
  const std::scoped_lock lock(mutex_);
  --host_writers_;
}

std::uint8_t* MirroredBuffer::begin_device_read(FencedStream& stream, DeviceLink& reader) {
  const std::scoped_lock lock(mutex_);
  if (!device_current_) {
    start_upload(reader);
    // Decoders push frames that they keep mapped for writing. Such memory can change again
    // without notice, so its upload must end before its owner runs on, and serves only once.
    device_current_ = host_writers_ == 0;
    if (!device_current_) device_complete_.wait();
  }
  stream.follow(device_complete_);
  return device_copy();
}

void MirroredBuffer::end_device_read(const Fence& done) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(device_readers_, [&](const Fence& reader) { return reader.stream == done.stream; });
  device_readers_.push_back(done);
}

std::uint8_t* MirroredBuffer::begin_device_overwrite(FencedStream& stream) {
  const std::scoped_lock lock(mutex_);
  if (output_unread_) owner_->host_reads_output = false;
  follow_device_users(stream);
  return device_copy();
}

void MirroredBuffer::end_device_overwrite(const Fence& done) {
  const std::scoped_lock lock(mutex_);
  device_complete_ = done;
  device_readers_.clear();
  device_current_ = true;
  host_complete_ = {};
  host_current_ = false;
  output_unread_ = true;
  // A sink may map the frame only after its wait for the clock.
  if (owner_->host_reads_output) start_download();
}

std::uint8_t* MirroredBuffer::host_copy() {
  if (!host_) host_ = owner_->device->allocate_pinned(size_);
  return host_.get();
}

std::uint8_t* MirroredBuffer::device_copy() {
  if (!device_) device_ = owner_->device->allocate(size_);
  return device_.get();
}

void MirroredBuffer::start_upload(DeviceLink& link) {
  if (&link != owner_.get() && uploaded_early_ > 0) wait_for_uploads();
  upload_up_to(size_, link.up);
  device_complete_ = link.up.mark();
  uploaded_early_ = 0;
  device_readers_.clear();
  link.stats->count_upload();
}

void MirroredBuffer::upload_up_to(std::size_t end, FencedStream& stream) {
  const std::size_t begin = uploaded_early_;
  if (begin == 0) follow_device_users(stream);
  stream->upload(device_copy() + begin, host_copy() + begin, end - begin);
  uploaded_early_ = end;
}

void MirroredBuffer::wait_for_uploads() {
  device_complete_.wait();
  if (std::exchange(uploaded_early_, 0) > 0) owner_->up->finish();
}

void MirroredBuffer::start_download() {
  FencedStream& down = owner_->down;
  std::uint8_t* host = host_copy();
  down.follow(device_complete_);
  down->download(host, device_copy(), size_);
  host_complete_ = down.mark();
  host_current_ = true;
  owner_->stats->count_download();
}

void MirroredBuffer::follow_device_users(FencedStream& stream) {
  stream.follow(device_complete_);
  stream.follow(host_complete_);
  for (const Fence& reader : device_readers_) stream.follow(reader);
}

}  // namespace cufilters::gst
