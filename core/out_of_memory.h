// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <stdexcept>

namespace cufilters {

/// Memory for frames has run out. Unlike std::bad_alloc, it says which kind.
class OutOfMemory : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cufilters
