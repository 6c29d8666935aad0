// SPDX-License-Identifier: LGPL-2.1-or-later
#include <optional>
#include <sstream>
#include <vector>

#include "bench/markdown.h"
#include "bench/sections.h"

namespace cufilters::bench {
namespace {

/// What the peers made of one row.
struct PeerTimes {
  Cells cells;
  std::optional<PeerTime> best;
  std::optional<Microseconds> npp;
  bool with_ffmpeg = false;
};

PeerTimes time_peers(const std::vector<Peer>& peers, const Row& row) {
  PeerTimes times;
  for (const Peer& peer : peers) {
    // Those rows are measured against ourselves.
    const bool wanted = row.target.kind != Target::Kind::gray_per_byte;
    const std::optional<PeerTime> result = wanted ? try_peer(peer, row) : std::nullopt;
    times.cells.push_back(result ? time_text(result->time) : "");
    if (!result) continue;
    if (!times.best || result->time < times.best->time) times.best = result;
    if (peer.name == "NPP") times.npp = result->time;
    if (peer.name == "FFmpeg") times.with_ffmpeg = true;
  }
  return times;
}

/// What as many bytes cost in a gray plane.
Microseconds time_as_gray(Bench& bench, Row row, std::size_t bytes) {
  row.format = test::format_named(row.format).sample_bytes() == 1 ? "GRAY8" : "GRAY16_LE";
  const Measurement gray = bench.measure(row);
  return gray.ours * static_cast<double>(bytes) / static_cast<double>(gray.frame_bytes);
}

struct Comparison {
  std::optional<double> ratio;
  std::string basis;
  bool lower_is_better;
};

Comparison compare(Bench& bench, const Row& row, const Measurement& measurement,
                   const PeerTimes& peers) {
  const Microseconds ours = measurement.ours;
  const Target::Kind kind = row.target.kind;
  if (kind == Target::Kind::copies) return {ours / measurement.copy, "x copy", true};
  if (kind == Target::Kind::gray_per_byte) {
    return {ours / time_as_gray(bench, row, measurement.frame_bytes), "x gray", true};
  }
  if (row.baseline) {
    const Row other{row.baseline->name, row.format, row.baseline->settings, {}};
    return {ours / bench.measure(other).ours, "x " + other.filter, true};
  }
  if (kind == Target::Kind::beats_npp) {
    return {peers.npp ? std::optional(*peers.npp / ours) : std::nullopt, "x NPP's speed", false};
  }
  const bool measured = peers.best && (kind != Target::Kind::beats_ffmpeg || peers.with_ffmpeg);
  return {measured ? std::optional(peers.best->time / ours) : std::nullopt, "x best peer's speed",
          false};
}

std::string target_text(const Comparison& comparison, std::optional<double> target) {
  if (!target) return std::string("none (") + comparison.basis + ')';
  std::ostringstream text;
  text << (comparison.lower_is_better ? "≤ " : "≥ ") << *target << comparison.basis;
  return text.str();
}

const char* verdict_on(const Comparison& comparison, std::optional<double> target) {
  if (!target) return "";
  if (!comparison.ratio) return "not measured";
  const double ratio = *comparison.ratio;
  return verdict(comparison.lower_is_better ? ratio <= *target : ratio >= *target);
}

Cells measure(Bench& bench, const std::vector<Peer>& peers, const Row& row) {
  const Measurement measurement = bench.measure(row);
  const PeerTimes times = time_peers(peers, row);
  const Comparison comparison = compare(bench, row, measurement, times);
  Cells cells{time_text(measurement.ours), time_text(measurement.copy)};
  append(cells, times.cells);
  if (!peers.empty()) {
    append(cells, times.best
                      ? Cells{times.best->route, fixed(times.best->time / measurement.ours, 2)}
                      : Cells(2));
  }
  append(cells,
         {comparison.ratio ? fixed(*comparison.ratio, 2) : "",
          target_text(comparison, row.target.ratio), verdict_on(comparison, row.target.ratio)});
  return cells;
}

}  // namespace

bool print_filters(Hardware hardware, const Options& options) {
  const std::unique_ptr<Bench> bench = make_bench(hardware, options);
  const std::vector<Peer> peers = bench->peers();
  Cells headings{"Row", "Ours µs:", "Copy µs:"};
  for (const Peer& peer : peers) headings.push_back(peer.name + " µs:");
  if (!peers.empty()) append(headings, {"Best peer", "Speed-up:"});
  append(headings, {"Ratio:", "Target", "Met"});

  Table table(bench->title(), headings, options);
  for (const Row& row : hardware == Hardware::gpu ? all_rows().gpu : all_rows().cpu) {
    table.add(row.name(), [&] { return measure(*bench, peers, row); });
  }
  return table.all_right();
}

}  // namespace cufilters::bench
