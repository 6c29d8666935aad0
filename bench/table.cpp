// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/table.h"

#include <iomanip>
#include <optional>
#include <sstream>
#include <vector>

namespace cufilters::bench {
namespace {

std::string fixed(double value, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << value;
  return text.str();
}

std::string time_text(Microseconds time) {
  return fixed(time.count(), time.count() < 100 ? 1 : 0);
}

std::string line_of(const std::vector<std::string>& cells) {
  std::string line = "|";
  for (const std::string& cell : cells) line += ' ' + cell + " |";
  return line + '\n';
}

struct Comparison {
  std::optional<double> ratio;
  const char* basis;
  bool lower_is_better;
};

Comparison compare(Target::Kind kind, const Measurement& measurement) {
  const auto& [ours, copy, peer] = measurement;
  if (kind == Target::Kind::copies) return {ours / copy, "x copy", true};
  if (kind == Target::Kind::beats_ffmpeg) return {std::nullopt, "x FFmpeg's speed", false};
  if (kind == Target::Kind::gray_per_byte) {
    return {peer ? std::optional(ours / peer->time) : std::nullopt, "x gray", true};
  }
  return {peer ? std::optional(peer->time / ours) : std::nullopt, "x peer's speed", false};
}

std::string target_text(const Comparison& comparison, std::optional<double> target) {
  if (!target) return std::string("none (") + comparison.basis + ')';
  std::ostringstream text;
  text << (comparison.lower_is_better ? "≤ " : "≥ ") << *target << comparison.basis;
  return text.str();
}

const char* verdict(const Comparison& comparison, std::optional<double> target) {
  if (!target) return "";
  if (!comparison.ratio) return "not measured";
  const double ratio = *comparison.ratio;
  return (comparison.lower_is_better ? ratio <= *target : ratio >= *target) ? "yes" : "**no**";
}

}  // namespace

std::string table_head(const std::string& title) {
  return '\n' + title + "\n\n" +
         line_of({"Row", "Ours µs", "Copy µs", "Peer µs", "Peer", "Ratio", "Target", "Met"}) +
         "|---|--:|--:|--:|---|--:|---|---|\n";
}

std::string table_line(const Row& row, const Measurement& measurement) {
  const Comparison comparison = compare(row.target.kind, measurement);
  const std::optional<PeerTime>& peer = measurement.peer;
  return line_of({row.name(), time_text(measurement.ours), time_text(measurement.copy),
                  peer ? time_text(peer->time) : "", peer ? peer->route : "",
                  comparison.ratio ? fixed(*comparison.ratio, 2) : "",
                  target_text(comparison, row.target.ratio),
                  verdict(comparison, row.target.ratio)});
}

std::string failed_table_line(const Row& row) {
  return line_of({row.name(), "", "", "", "", "", "", "**failed**"});
}

}  // namespace cufilters::bench
