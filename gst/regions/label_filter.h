// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gst/regions/detection.h"

namespace cufilters::gst {

/// Chooses a stream's detections by `roi-labels`, and notices when that cannot be what is meant.
class LabelFilter {
 public:
  explicit LabelFilter(Labels labels);

  const Labels& labels() const { return labels_; }

  /// Removes those of one frame that are not wanted. With `when_in_doubt`, it keeps those whose
  /// label is a word of a lone name such as "face plate", until the whole name has come.
  void choose(std::vector<Detection>& detections, bool when_in_doubt);

  /// Gives at most one. That no box matches is a fault only after a while, or at the end.
  std::optional<std::string> new_fault(bool stream_has_ended);

 private:
  struct Wanted {
    std::string folded;
    bool has_come = false;
  };
  enum class Match { none, word, whole };

  Match match_of(std::string_view label);
  Match best_match_of(const Detection& detection);
  bool has_near_miss() const;
  std::string labels_that_came() const;

  Labels labels_;
  std::vector<Wanted> wanted_;
  std::map<std::string, Match, std::less<>> came_;  // spares each frame the folding
  bool has_new_label_ = false;
  bool has_matched_ = false;
  bool has_taken_words_ = false;
  int unmatched_frames_ = 0;
  bool has_told_ = false;
};

}  // namespace cufilters::gst
