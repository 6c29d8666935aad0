// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <filesystem>

namespace cufilters::test {

/// The folder that CUFILTERS_TEST_MEDIA names, or an empty path.
std::filesystem::path given_media();

/// Pictures and clips from this GStreamer's encoders, made on the first call and removed at exit.
const std::filesystem::path& made_media();

/// One of those, in I420.
constexpr const char* kClipOfChangingSize = "changing-size.webm";
constexpr int kFramesOfChangingSize = 30;

}  // namespace cufilters::test
