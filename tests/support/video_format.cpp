// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/video_format.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>

namespace cufilters::test {
namespace {

struct MatrixFacts {
  const char* suffix;
  double red_share;
  double blue_share;
};

const MatrixFacts& facts_of(YuvMatrix matrix) {
  static constexpr std::array<MatrixFacts, 3> kFacts{
      {{"", 0.299, 0.114}, {" bt709", 0.2126, 0.0722}, {" bt2020", 0.2627, 0.0593}}};
  return kFacts.at(static_cast<std::size_t>(matrix));
}

}  // namespace

int VideoFormat::step_x(const Group& group) const {
  return std::ranges::any_of(group, is_chroma) ? chroma_step_x : 1;
}

bool VideoFormat::has(Component component) const {
  return std::any_of(planes.begin(), planes.end(), [&](const Group& plane) {
    return std::find(plane.begin(), plane.end(), component) != plane.end();
  });
}

const std::vector<VideoFormat>& all_formats() {
  using enum Component;
  static const std::vector<VideoFormat> formats{
      // name, planes, depth, shift, chroma steps, big-endian
      {"GRAY8", {{luma}}},
      {"GRAY16_LE", {{luma}}, 16},
      {"GRAY16_BE", {{luma}}, 16, 0, 1, 1, true},
      {"I420", {{luma}, {cb}, {cr}}, 8, 0, 2, 2},
      {"YV12", {{luma}, {cr}, {cb}}, 8, 0, 2, 2},
      {"NV12", {{luma}, {cb, cr}}, 8, 0, 2, 2},
      {"NV21", {{luma}, {cr, cb}}, 8, 0, 2, 2},
      {"NV16", {{luma}, {cb, cr}}, 8, 0, 2, 1},
      {"NV61", {{luma}, {cr, cb}}, 8, 0, 2, 1},
      {"NV24", {{luma}, {cb, cr}}},
      {"Y42B", {{luma}, {cb}, {cr}}, 8, 0, 2, 1},
      {"Y444", {{luma}, {cb}, {cr}}},
      {"YUY2", {{luma, cb, luma, cr}}, 8, 0, 2, 1},
      {"UYVY", {{cb, luma, cr, luma}}, 8, 0, 2, 1},
      {"YVYU", {{luma, cr, luma, cb}}, 8, 0, 2, 1},
      {"VUYA", {{cr, cb, luma, alpha}}},
      {"AYUV64", {{alpha, luma, cb, cr}}, 16},
      {"AYUV", {{alpha, luma, cb, cr}}},
      {"A420", {{luma}, {cb}, {cr}, {alpha}}, 8, 0, 2, 2},
      {"A420_10LE", {{luma}, {cb}, {cr}, {alpha}}, 10, 0, 2, 2},
      {"A444_10LE", {{luma}, {cb}, {cr}, {alpha}}, 10},
      {"I420_10LE", {{luma}, {cb}, {cr}}, 10, 0, 2, 2},
      {"I420_12LE", {{luma}, {cb}, {cr}}, 12, 0, 2, 2},
      {"I422_10LE", {{luma}, {cb}, {cr}}, 10, 0, 2, 1},
      {"I422_12LE", {{luma}, {cb}, {cr}}, 12, 0, 2, 1},
      {"Y444_10LE", {{luma}, {cb}, {cr}}, 10},
      {"Y444_12LE", {{luma}, {cb}, {cr}}, 12},
      {"Y444_16LE", {{luma}, {cb}, {cr}}, 16},
      {"P010_10LE", {{luma}, {cb, cr}}, 10, 6, 2, 2},
      {"P012_LE", {{luma}, {cb, cr}}, 12, 4, 2, 2},
      {"P016_LE", {{luma}, {cb, cr}}, 16, 0, 2, 2},
      {"RGB", {{red, green, blue}}},
      {"BGR", {{blue, green, red}}},
      {"RGBA", {{red, green, blue, alpha}}},
      {"BGRA", {{blue, green, red, alpha}}},
      {"ARGB", {{alpha, red, green, blue}}},
      {"ABGR", {{alpha, blue, green, red}}},
      {"RGBx", {{red, green, blue, padding}}},
      {"BGRx", {{blue, green, red, padding}}},
      {"xRGB", {{padding, red, green, blue}}},
      {"xBGR", {{padding, blue, green, red}}},
      {"RGBA64_LE", {{red, green, blue, alpha}}, 16},
      {"ARGB64", {{alpha, red, green, blue}}, 16},
      {"RGBP", {{red}, {green}, {blue}}},
      {"BGRP", {{blue}, {green}, {red}}},
      {"GBR", {{green}, {blue}, {red}}},
      {"GBRA", {{green}, {blue}, {red}, {alpha}}},
      {"GBR_10LE", {{green}, {blue}, {red}}, 10},
      {"GBR_12LE", {{green}, {blue}, {red}}, 12},
  };
  return formats;
}

const std::vector<VideoFormat>& later_formats() {
  using enum Component;
  static const std::vector<VideoFormat> formats{{"GBR_16LE", {{green}, {blue}, {red}}, 16},
                                                {"GRAY10_LE16", {{luma}}, 10}};
  return formats;
}

const VideoFormat& format_named(std::string_view name) {
  for (const auto* formats : {&all_formats(), &later_formats()}) {
    const auto found = std::ranges::find(*formats, name, &VideoFormat::name);
    if (found != formats->end()) return *found;
  }
  throw std::invalid_argument("the tests know no format " + std::string(name));
}

VideoInfo::VideoInfo(std::string_view format_name, int width, int height, Range range, Scan scan,
                     YuvMatrix matrix)
    : format(&format_named(format_name)),
      width(width),
      height(height),
      limited_range(range == Range::usual ? format->has(Component::cb) : range == Range::limited),
      scan(scan),
      matrix(matrix) {}

int VideoInfo::width_of(Component component) const {
  return (width - 1) / format->step_x(component) + 1;
}

int VideoInfo::height_of(Component component) const {
  return (height - 1) / format->step_y(component) + 1;
}

int VideoInfo::groups_in_row(const VideoFormat::Group& group) const {
  return (width - 1) / format->step_x(group) + 1;
}

int VideoInfo::black() const {
  return limited_range ? 16 << (format->depth - 8) : 0;
}

int VideoInfo::white() const {
  return limited_range ? 235 << (format->depth - 8) : format->max_value();
}

int VideoInfo::black_of(Component component) const {
  if (is_chroma(component)) return 128 << (format->depth - 8);
  return component == Component::luma ? black() : 0;
}

double VideoInfo::red_share() const {
  return facts_of(matrix).red_share;
}

double VideoInfo::blue_share() const {
  return facts_of(matrix).blue_share;
}

std::string describe(const VideoInfo& info) {
  return std::string(info.format->name) + ' ' + std::to_string(info.width) + 'x' +
         std::to_string(info.height) + (info.limited_range ? " limited" : " full") +
         facts_of(info.matrix).suffix + (info.scan == Scan::interlaced ? " interlaced" : "");
}

Format to_core_format(const VideoInfo& info) {
  Format format{.black = info.black(), .white = info.white(), .width = info.width};
  if (info.format->has(Component::cb)) {
    format.red_share = info.red_share();
    format.blue_share = info.blue_share();
  }
  for (const VideoFormat::Group& group : info.format->planes) {
    PlaneFormat& plane = format.planes.at(format.plane_count++);
    plane = {.width = info.groups_in_row(group),
             .height = info.height_of(group.front()),
             .channels = static_cast<int>(group.size()),
             .depth = info.format->depth,
             .shift = info.format->shift,
             .halved_x = info.format->step_x(group) == 2,
             .halved_y = info.format->step_y(group) == 2,
             .big_endian = info.format->big_endian};
    std::copy(group.begin(), group.end(), plane.components.begin());
  }
  return format;
}

}  // namespace cufilters::test
