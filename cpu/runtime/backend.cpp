// SPDX-License-Identifier: LGPL-2.1-or-later
#include "cpu/runtime/backend.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <variant>

#include "cpu/runtime/cores.h"
#include "cpu/runtime/kernel.h"

namespace cufilters::cpu {
namespace {

class CpuBackend final : public Backend {
 public:
  CpuBackend(int threads, const Cancellation& cancellation) : driver_(threads, cancellation) {}

  Allocation allocate(std::size_t bytes) override {
    // Vectors read past the end of a row, and calloc touches no page that goes unused.
    std::size_t room = bytes + 2 * std::size_t{kAlignment};
    void* block = std::calloc(room, 1);
    if (block == nullptr) throw std::bad_alloc();
    void* aligned = block;
    std::align(kAlignment, bytes, aligned, room);
    return {static_cast<std::uint8_t*>(aligned), [block](std::uint8_t*) { std::free(block); }};
  }

  void run(const Op& op, const Pass& pass, Place /*place*/) override {
    driver_.pass_scratch().release_all();
    std::visit([&](const auto& typed_op) { cpu::run(typed_op, pass, driver_); }, op);
  }

  void clear(std::uint8_t* memory, std::size_t bytes) override { std::fill_n(memory, bytes, 0); }

  const std::uint8_t* supply(int /*field*/, std::span<const std::byte> bytes) override {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
  }

 private:
  static constexpr int kAlignment = 128;

  Driver driver_;
};

}  // namespace

std::unique_ptr<Backend> make_backend(int threads, const Cancellation* cancellation) {
  static const Cancellation never;
  return std::make_unique<CpuBackend>(threads > 0 ? threads : useful_thread_count(0),
                                      cancellation != nullptr ? *cancellation : never);
}

}  // namespace cufilters::cpu
