// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/memory/memory.h"

namespace cufilters::gst {

const MemoryKind* gl_memory() {
  return nullptr;
}

}  // namespace cufilters::gst
