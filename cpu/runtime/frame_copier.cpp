// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/frame_copier.h"

#include <algorithm>

#include "core/frame/integers.h"
#include "cpu/runtime/cores.h"
#include "cpu/runtime/streaming_copy.h"
#include "cpu/runtime/thread_pool.h"

namespace cufilters::cpu {
namespace {

// 4K NV12 from pageable memory through four filters on an H100 or H200 host, in µs a frame:
//   4 threads 768, 8 threads 526, 12 threads 342, 16 threads 349 to 377
//   8 threads with memcpy in place of streaming stores 976
//   pieces of 128 KiB as fast as these
constexpr int kMostThreads = 12;
constexpr int kPieceBytes = 256 << 10;
// A live 1080p frame takes 0.86 ms of processor time with one thread and 2.3 with twelve, at about
// the same latency.
constexpr int kPiecesWorthAThread = 16;

}  // namespace

FrameCopier::FrameCopier(int threads)
    : threads_(std::min(threads > 0 ? threads : useful_thread_count(0), kMostThreads)) {}

void FrameCopier::copy(const SourceFrame& source, const TargetFrame& target, const Format& format,
                       Aim aim, const Progress& progress) {
  cut(source, target, format);
  const auto task = [&](int /*index*/) { work(progress); };
  const int share = aim == Aim::soonest ? 1 : kPiecesWorthAThread;
  run_in_parallel(std::min(threads_, ceil_div(static_cast<int>(pieces_.size()), share)),
                  std::cref(task));
}

void FrameCopier::cut(const SourceFrame& source, const TargetFrame& target, const Format& format) {
  pieces_.clear();
  begun_ = 0;
  complete_ = 0;
  reporting_ = false;
  for (int index = 0; index < format.plane_count; ++index) {
    const PlaneFormat& plane = format.planes[index];
    const int rows = std::max(1, kPieceBytes / plane.row_bytes());
    for (int top = 0; top < plane.height; top += rows) {
      pieces_.push_back({{source[index].row(top), source[index].stride},
                         {target[index].row(top), target[index].stride},
                         plane.row_bytes(),
                         std::min(rows, plane.height - top)});
    }
  }
}

void FrameCopier::work(const Progress& progress) {
  std::unique_lock lock(mutex_);
  while (begun_ < pieces_.size()) {
    Piece& piece = pieces_[begun_++];
    lock.unlock();
    stream_rows(piece.source, piece.target, piece.row_bytes, piece.rows);
    lock.lock();
    piece.copied = true;
    while (complete_ < pieces_.size() && pieces_[complete_].copied) ++complete_;
    if (!progress || reporting_ || complete_ == pieces_.size()) continue;

    // The others copy on meanwhile.
    const std::uint8_t* row = pieces_[complete_].target.data;
    reporting_ = true;
    lock.unlock();
    progress(row);
    lock.lock();
    reporting_ = false;
  }
}

}  // namespace cufilters::cpu
