// SPDX-License-Identifier: LGPL-2.1-or-later
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/markdown.h"
#include "bench/plot.h"
#include "bench/sections.h"

namespace cufilters::bench {
namespace {

/// A peer that takes this long is not tried at the next radius, where it may take seconds.
constexpr std::chrono::milliseconds kSlowPeer{300};

/// From radius 3 up, time at most triples from one radius to the next. Beyond radius 7 it grows no
/// faster than the radius. The cells are those two ratios, and the verdict.
Cells judge_last(const std::vector<Point>& points) {
  const Point& last = points.back();
  Cells cells(3);
  std::optional<bool> met;  // empty where neither rule applies
  if (points.size() > 1) {
    const Point& previous = points[points.size() - 2];
    const double step = last.time / previous.time;
    cells[0] = fixed(step, 2);
    if (previous.radius >= 3 && last.radius == previous.radius + 1) met = step <= 3;
  }
  const auto base = std::ranges::find(points, 7, &Point::radius);
  if (base != points.end() && last.radius > base->radius) {
    const double growth = (last.time / last.radius) / (base->time / base->radius);
    cells[1] = fixed(growth, 2);
    met = met.value_or(true) && growth <= 1;
  }
  if (met) cells[2] = verdict(*met);
  return cells;
}

/// `curves` are ours, and then each peer's.
Cells measure(Bench& bench, const std::vector<Peer>& peers, const Sweep::Stop& stop,
              std::vector<Curve>& curves) {
  std::vector<Point>& ours = curves.front().points;
  ours.push_back({stop.radius, bench.measure(stop.row).ours});
  Cells cells{std::to_string(stop.radius), time_text(ours.back().time)};
  for (std::size_t index = 0; index < peers.size(); ++index) {
    std::vector<Point>& points = curves[index + 1].points;
    const bool too_slow = !points.empty() && points.back().time > kSlowPeer;
    const std::optional<PeerTime> peer = too_slow ? std::nullopt : try_peer(peers[index], stop.row);
    if (peer) points.push_back({stop.radius, peer->time});
    cells.push_back(peer ? time_text(peer->time) : "");
  }
  append(cells, judge_last(ours));
  return cells;
}

void save(const std::filesystem::path& path, const std::string& text) {
  std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path) << text << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

}  // namespace

bool print_sweeps(Hardware hardware, const Options& options) {
  const bool on_gpu = hardware == Hardware::gpu;
  const std::unique_ptr<Bench> bench = make_bench(hardware, options);
  const std::vector<Peer> peers = bench->peers();
  Cells headings{"Row", "Radius:", "Ours µs:"};
  for (const Peer& peer : peers) headings.push_back(peer.name + " µs:");
  append(headings, {"Over the row above:", "Time ÷ radius, over radius 7's:", "No cliff"});

  bool all_right = true;
  for (const Sweep& sweep : all_rows().sweeps) {
    std::vector<Curve> curves{{"ours", {}}};
    for (const Peer& peer : peers) curves.push_back({peer.name, {}});
    Table table(sweep.title + ": " + bench->title(), headings, options);
    for (const Sweep::Stop& stop : sweep.stops) {
      table.add(stop.row.name(), [&] { return measure(*bench, peers, stop, curves); });
    }
    all_right &= table.all_right();
    if (options.plots && curves.front().points.size() > 1) {
      save(*options.plots / ((on_gpu ? "gpu-" : "cpu-") + sweep.name + ".svg"),
           plot_as_svg(sweep.title + (on_gpu ? ", GPU" : ", CPU"), curves));
    }
  }
  return all_right;
}

}  // namespace cufilters::bench
