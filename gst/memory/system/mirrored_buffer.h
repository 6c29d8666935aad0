// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "core/plan/device.h"
#include "gst/gpu/fenced_stream.h"
#include "gst/gpu/gpu_session.h"

namespace cufilters::gst {

/// Bytes with a copy on the device and a copy in pinned host memory. Each copy is allocated when
/// first used, and brought up to date when read. Any number of threads may read at once; a writer
/// is alone, as GStreamer's rules for writable memory ensure.
class MirroredBuffer {
 public:
  /// The owner's link downloads, and allocates.
  MirroredBuffer(std::shared_ptr<DeviceLink> owner, std::size_t size);
  MirroredBuffer(const MirroredBuffer&) = delete;
  MirroredBuffer& operator=(const MirroredBuffer&) = delete;
  ~MirroredBuffer();

  std::size_t size() const { return size_; }
  const DeviceLink& owner() const { return *owner_; }

  // The host's side waits until the bytes are safe to use.
  std::uint8_t* read_on_host();
  std::uint8_t* begin_host_write();
  /// Says, during a write, that the bytes before `end` are final. The owner may upload them
  /// already.
  void host_has_written(const std::uint8_t* end);
  void end_host_write();

  // The device's side makes `stream` wait instead. The fence ends the work that was queued since.
  std::uint8_t* begin_device_read(FencedStream& stream, DeviceLink& reader);
  void end_device_read(const Fence& done);
  /// The old contents are lost.
  std::uint8_t* begin_device_overwrite(FencedStream& stream);
  void end_device_overwrite(const Fence& done);

 private:
  std::uint8_t* host_copy();
  std::uint8_t* device_copy();
  void start_upload(DeviceLink& link);
  void upload_up_to(std::size_t end, FencedStream& stream);
  void wait_for_uploads();
  void start_download();
  void follow_device_users(FencedStream& stream);

  std::shared_ptr<DeviceLink> owner_;
  std::size_t size_;

  std::mutex mutex_;
  Allocation host_;
  Allocation device_;
  // A copy is current from the moment its update is queued, and complete once its fence is reached.
  bool host_current_ = true;
  bool device_current_ = false;
  Fence host_complete_;
  Fence device_complete_;
  std::vector<Fence> device_readers_;  // the latest of each stream
  std::size_t uploaded_early_ = 0;     // the bytes that have gone ahead of the rest, with no fence
  int host_writers_ = 0;
  bool output_unread_ = false;  // written on the device, and not read on the host since
};

}  // namespace cufilters::gst
