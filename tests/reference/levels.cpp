// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/reference/levels.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "tests/reference/colormap.h"
#include "tests/reference/luma.h"
#include "tests/reference/reference.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// A steadied lo has a rounding error even in doubles, and a high gamma is infinitely steep there.
constexpr double kEndsError = 1e-9;

struct Ends {
  double lo;
  double hi;
};

std::vector<double> sorted_lumas(const Picture& picture, const Signal* weights) {
  const Signal luma = rounded_luma(picture);
  std::vector<double> samples;
  for (int y = 0; y < luma.height(); ++y) {
    const int line = picture.field ? 2 * y + picture.field->parity : y;
    for (int x = 0; x < luma.width(); ++x) {
      if (weights == nullptr || weights->at(x, line) > 0) samples.push_back(luma.at(x, y));
    }
  }
  std::sort(samples.begin(), samples.end());
  return samples;
}

double at_percentile(const std::vector<double>& sorted, double percentile) {
  const auto rank = static_cast<std::size_t>(static_cast<double>(sorted.size()) * percentile / 100);
  return sorted[std::min(sorted.size() - 1, rank)];
}

Ends widened(Ends ends, double min_span, bool moves_lo, bool moves_hi) {
  const double lack = std::max(0.0, min_span - (ends.hi - ends.lo));
  if (moves_lo) ends.lo -= moves_hi ? lack / 2 : lack;
  if (moves_hi) ends.hi += moves_lo ? lack / 2 : lack;
  return ends;
}

Ends ends_for(const LevelsSettings& settings, const Picture& picture, const Signal* weights,
              std::any& history) {
  const bool measures_lo = settings.input_black < 0;
  const bool measures_hi = settings.input_white < 0;
  const Ends* previous = std::any_cast<Ends>(&history);
  Ends ends{code_value(settings.input_black, picture.info),
            code_value(settings.input_white, picture.info)};

  if (measures_lo || measures_hi) {
    const std::vector<double> sorted = sorted_lumas(picture, weights);
    if (sorted.empty()) return previous != nullptr ? *previous : Ends{0, 1};  // none of it shows
    if (measures_lo) ends.lo = at_percentile(sorted, std::min(settings.low, settings.high));
    if (measures_hi) ends.hi = at_percentile(sorted, std::max(settings.low, settings.high));
    ends = widened(ends, settings.min_span, measures_lo, measures_hi);
  }
  if (previous != nullptr) {
    if (measures_lo) ends.lo += settings.stability * (previous->lo - ends.lo);
    if (measures_hi) ends.hi += settings.stability * (previous->hi - ends.hi);
  }
  if (ends.hi == ends.lo) ends.hi = ends.lo + 1;
  history = ends;
  return ends;
}

/// Holds what a filter does not write: the input's samples, or after a conversion opaque alpha.
Picture canvas_for(const Picture& picture, const VideoInfo& output) {
  if (output.format == picture.info.format) return picture;
  return picture.field ? field_of(all_max(output), picture.field->parity) : all_max(output);
}

}  // namespace

Expectation stretched_picture(const LevelsSettings& settings, const Picture& picture,
                              const VideoInfo& output, const Signal* weights, std::any& history) {
  const double error = history.has_value() ? kEndsError : 0;
  const Ends ends = ends_for(settings, picture, weights, history);
  const double range = output.white() - output.black();
  const auto curve = [&](double value) {
    const double share = std::clamp((value - ends.lo) / (ends.hi - ends.lo), 0.0, 1.0);
    return output.black() + range * std::pow(share, 1 / settings.gamma);
  };
  const auto stretch = [&](double value) {
    const double one = curve(value - error);
    const double other = curve(value + error);
    return rounded(std::min(one, other), std::max(one, other), 1, output.black(), output.white());
  };
  if (settings.colormap != Colormap::gray || picture.info.format->is_gray()) {
    return in_colours(canvas_for(picture, output), transformed(rounded_luma(picture), stretch),
                      settings.colormap);
  }

  const double neutral = output.black_of(Component::cb);
  const auto saturate = [&](double value) {
    const double result = neutral + (value - neutral) * range / (ends.hi - ends.lo);
    return rounded(result, result, 1, 0, output.format->max_value());
  };
  Expectation expectation = unchanged(picture);
  for (const auto& [component, plane] : picture.components) {
    if (component == Component::luma || is_rgb(component)) {
      expectation.at(component) = transformed(to_signal(plane), stretch);
    } else if (is_chroma(component) && !settings.luma_only) {
      expectation.at(component) = transformed(to_signal(plane), saturate);
    }
  }
  return expectation;
}

Expectation unstretched_frame(const Picture& frame, const VideoInfo& output) {
  const VideoInfo& input = frame.info;
  if (output.format == input.format) return unchanged(frame);
  const auto rescale = [&](double luma) {
    const double share = (luma - input.black()) / (input.white() - input.black());
    const double value = output.black() + share * (output.white() - output.black());
    return rounded(value, value, 1, 0, output.format->max_value());
  };
  return in_gray(all_max(output), transformed(rounded_luma(frame), rescale));
}

}  // namespace cufilters::test
