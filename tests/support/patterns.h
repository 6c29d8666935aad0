// SPDX-License-Identifier: LGPL-2.1-or-later
// Test pictures. A seed gives the same picture on every machine.
#pragma once

#include "tests/support/picture.h"

namespace cufilters::test {

/// Every value is as likely as any other, in or out of the nominal range.
Picture noise(const VideoInfo& info, unsigned seed = 1);

/// Each sample is 0 or the largest value, which provokes overflow.
Picture binary_noise(const VideoInfo& info, unsigned seed = 1);

/// Every sample of every component is `value`.
Picture flat(const VideoInfo& info, int value);
Picture all_zero(const VideoInfo& info);
Picture all_max(const VideoInfo& info);

/// Like a photograph: slow waves, a few steps and a little noise. `contrast` is 0..1.
Picture smooth(const VideoInfo& info, unsigned seed = 1, double contrast = 1);

/// An opaque gray picture whose middle third, from top to bottom, is a little brighter. It is its
/// own mirror image.
Picture bar(const VideoInfo& info);

/// Rises evenly from `first` on the left to `last` on the right.
Picture ramp(const VideoInfo& info, int first, int last);

/// Sets lone samples, well apart and off the edges, to the largest value.
Picture with_hot_pixels(Picture picture);

}  // namespace cufilters::test
