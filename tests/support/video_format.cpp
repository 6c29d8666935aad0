// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/support/video_format.h"

#include <algorithm>
#include <stdexcept>

namespace cufilters::test {

bool VideoFormat::has(Component component) const {
  return std::any_of(planes.begin(), planes.end(), [&](const std::vector<Component>& plane) {
    return std::find(plane.begin(), plane.end(), component) != plane.end();
  });
}

const std::vector<VideoFormat>& all_formats() {
  using enum Component;
  static const std::vector<VideoFormat> formats{
      // name, planes, depth, shift, chroma steps
      {"GRAY8", {{luma}}},
      {"GRAY16_LE", {{luma}}, 16},
      {"I420", {{luma}, {cb}, {cr}}, 8, 0, 2, 2},
      {"YV12", {{luma}, {cr}, {cb}}, 8, 0, 2, 2},
      {"NV12", {{luma}, {cb, cr}}, 8, 0, 2, 2},
      {"NV21", {{luma}, {cr, cb}}, 8, 0, 2, 2},
      {"Y42B", {{luma}, {cb}, {cr}}, 8, 0, 2, 1},
      {"Y444", {{luma}, {cb}, {cr}}},
      {"I420_10LE", {{luma}, {cb}, {cr}}, 10, 0, 2, 2},
      {"P010_10LE", {{luma}, {cb, cr}}, 10, 6, 2, 2},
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
  };
  return formats;
}

const VideoFormat& format_named(std::string_view name) {
  for (const VideoFormat& format : all_formats()) {
    if (format.name == name) return format;
  }
  throw std::invalid_argument("the tests know no format " + std::string(name));
}

VideoInfo::VideoInfo(std::string_view format_name, int width, int height, Range range, Scan scan)
    : format(&format_named(format_name)),
      width(width),
      height(height),
      limited_range(range == Range::usual ? format->has(Component::cb) : range == Range::limited),
      scan(scan) {}

int VideoInfo::width_of(Component component) const {
  return (width - 1) / format->step_x(component) + 1;
}

int VideoInfo::height_of(Component component) const {
  return (height - 1) / format->step_y(component) + 1;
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

std::string describe(const VideoInfo& info) {
  return std::string(info.format->name) + ' ' + std::to_string(info.width) + 'x' +
         std::to_string(info.height) + (info.limited_range ? " limited" : " full") +
         (info.scan == Scan::interlaced ? " interlaced" : "");
}

Format to_core_format(const VideoInfo& info) {
  Format format{.black = info.black(), .white = info.white()};
  for (const std::vector<Component>& components : info.format->planes) {
    const Component first = components.front();
    PlaneFormat& plane = format.planes.at(format.plane_count++);
    plane = {.width = info.width_of(first),
             .height = info.height_of(first),
             .channels = static_cast<int>(components.size()),
             .depth = info.format->depth,
             .shift = info.format->shift,
             .halved_x = info.format->step_x(first) == 2,
             .halved_y = info.format->step_y(first) == 2};
    std::copy(components.begin(), components.end(), plane.components.begin());
  }
  return format;
}

}  // namespace cufilters::test
