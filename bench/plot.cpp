// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/plot.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include "bench/markdown.h"

namespace cufilters::bench {
namespace {

constexpr int kWidth = 420;
constexpr int kHeight = 290;
// The edges of the plot's area.
constexpr int kLeft = 58;
constexpr int kRight = kWidth - 20;
constexpr int kTop = 54;
constexpr int kBottom = kHeight - 42;

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73"};

/// Runs between whole powers of its base.
class Axis {
 public:
  Axis(double base, double least, double most, int from, int to)
      : base_(base),
        first_(static_cast<int>(std::floor(exponent_of(least)))),
        last_(std::max(first_ + 1, static_cast<int>(std::ceil(exponent_of(most))))),
        from_(from),
        to_(to) {}

  double place(double value) const {
    return from_ + (to_ - from_) * (exponent_of(value) - first_) / (last_ - first_);
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int power = first_; power <= last_; ++power) values.push_back(std::pow(base_, power));
    return values;
  }

 private:
  double exponent_of(double value) const { return std::log2(value) / std::log2(base_); }

  double base_;
  int first_;
  int last_;
  int from_;
  int to_;
};

Axis time_axis(const std::vector<Curve>& curves) {
  std::vector<double> times;
  for (const Curve& curve : curves) {
    for (const Point& point : curve.points) times.push_back(point.time.count());
  }
  const auto [least, most] = std::ranges::minmax(times);
  return {10, least, most, kBottom, kTop};
}

std::string time_label(double microseconds) {
  if (microseconds >= 1e6) return fixed(microseconds / 1e6, 0) + " s";
  if (microseconds >= 1e3) return fixed(microseconds / 1e3, 0) + " ms";
  return fixed(microseconds, microseconds < 1 ? 1 : 0) + " µs";
}

std::string pair(double x, double y) {
  return fixed(x, 1) + ',' + fixed(y, 1);
}

void draw_text(std::ostream& svg, double x, double y, const std::string& style,
               const std::string& text) {
  svg << "<text x='" << fixed(x, 1) << "' y='" << fixed(y, 1) << "' " << style << '>' << text
      << "</text>\n";
}

void draw_grid(std::ostream& svg, const Axis& radii, const Axis& times) {
  std::string lines;
  for (const double radius : radii.ticks()) {
    lines += 'M' + pair(radii.place(radius), kTop) + 'V' + std::to_string(kBottom);
    draw_text(svg, radii.place(radius), kBottom + 16, "text-anchor='middle'", fixed(radius, 0));
  }
  for (const double time : times.ticks()) {
    lines += 'M' + pair(kLeft, times.place(time)) + 'H' + std::to_string(kRight);
    draw_text(svg, kLeft - 6, times.place(time) + 4, "text-anchor='end'", time_label(time));
  }
  svg << "<path d='" << lines << "' stroke='#ddd'/>\n";
  draw_text(svg, (kLeft + kRight) / 2.0, kHeight - 9, "text-anchor='middle'", "radius");
}

/// With a dot at each point: a line of no length has round ends too.
void draw_line(std::ostream& svg, const std::vector<std::string>& places, const char* colour,
               double width) {
  std::string line;
  std::string dots;
  for (const std::string& place : places) {
    line += (line.empty() ? 'M' : 'L') + place;
    dots += 'M' + place + "h0";
  }
  svg << "<g fill='none' stroke='" << colour << "' stroke-linecap='round'>\n"
      << "<path d='" << line << "' stroke-width='" << width << "'/>\n"
      << "<path d='" << dots << "' stroke-width='" << width + 3 << "'/>\n</g>\n";
}

}  // namespace

std::string plot_as_svg(const std::string& title, const std::vector<Curve>& curves) {
  const std::vector<Point>& ours = curves.front().points;
  const Axis radii(2, ours.front().radius, ours.back().radius, kLeft, kRight);
  const Axis times = time_axis(curves);

  std::ostringstream svg;
  svg << "<svg xmlns='http://www.w3.org/2000/svg' width='" << kWidth << "' height='" << kHeight
      << "' font-family='sans-serif' font-size='12' fill='#333'>\n"
      << "<rect width='100%' height='100%' fill='white'/>\n";
  draw_text(svg, kLeft, 20, "font-size='14' font-weight='bold'", title);
  draw_grid(svg, radii, times);

  int key_left = kLeft;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    if (curves[index].points.empty()) continue;
    const char* colour = kColours.at(index);
    const double width = index == 0 ? 2.5 : 1.5;
    std::vector<std::string> places;
    for (const Point& point : curves[index].points) {
      places.push_back(pair(radii.place(point.radius), times.place(point.time.count())));
    }
    draw_line(svg, places, colour, width);
    draw_line(svg, {pair(key_left, 37), pair(key_left + 16, 37)}, colour, width);
    draw_text(svg, key_left + 24, 41, "text-anchor='start'", curves[index].name);
    key_left += 90;
  }
  svg << "</svg>\n";
  return svg.str();
}

}  // namespace cufilters::bench
