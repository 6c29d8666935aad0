// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/regions/label_filter.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/text/label_text.h"
#include "gst/support/refs.h"

namespace cufilters::gst {
namespace {

/// A detector of many classes may see only others for a while.
constexpr int kPatienceInFrames = 30;
/// A tracker may give each box a label of its own.
constexpr std::size_t kMostRemembered = 2048;
constexpr std::size_t kMostListed = 12;

Ref<gchar> in_utf8(std::string_view text) {
  return Ref<gchar>(g_utf8_make_valid(std::string(text).c_str(), -1));
}

/// The same for labels that differ only in case, spacing or the encoding of their accents.
std::string folded(std::string_view label) {
  const Ref<gchar> lower(g_utf8_casefold(in_utf8(plain_label(label)).get(), -1));
  return Ref<gchar>(g_utf8_normalize(lower.get(), -1, G_NORMALIZE_ALL)).get();
}

bool has_words(std::string name, const std::string& words) {
  const auto parts_words = [](char mark) { return mark == '|' || mark == '/' || mark == '+'; };
  std::ranges::replace_if(name, parts_words, ' ');
  name = ' ' + name + ' ';
  return name.find(' ' + words + ' ') != std::string::npos || name.find(" * ") != std::string::npos;
}

/// As "faces" and "face", or "number plate" and "number_plate".
bool resemble(std::string one, std::string other) {
  const auto is_joint = [](char mark) { return mark == ' ' || mark == '_' || mark == '-'; };
  std::erase_if(one, is_joint);
  std::erase_if(other, is_joint);
  if (one.size() > other.size()) std::swap(one, other);
  return one.size() >= 3 && other.find(one) != std::string::npos;
}

template <typename Texts>
std::string listed(const Texts& texts) {
  constexpr std::size_t kLongest = 60;
  std::string list;
  std::size_t count = 0;
  for (const std::string_view text : texts) {
    if (count++ == kMostListed) return list + " and more";
    list.append(list.empty() ? "'" : ", '").append(in_utf8(text.substr(0, kLongest)).get()) += '\'';
  }
  return list;
}

}  // namespace

LabelFilter::LabelFilter(Labels labels) : labels_(std::move(labels)) {
  for (const std::string& name : labels_.names) wanted_.push_back({folded(name)});
}

void LabelFilter::choose(std::vector<Detection>& detections, bool when_in_doubt) {
  if (detections.empty()) return;
  for (const Detection& detection : detections) {
    has_matched_ |= best_match_of(detection) == Match::whole;
  }
  const Match least = when_in_doubt && !has_matched_ ? Match::word : Match::whole;
  std::erase_if(detections, [&](const Detection& found) { return best_match_of(found) < least; });
  if (has_matched_) return;
  has_taken_words_ |= !detections.empty();
  unmatched_frames_ = std::min(unmatched_frames_ + 1, kPatienceInFrames);
}

std::optional<std::string> LabelFilter::new_fault(bool stream_has_ended) {
  if (has_told_) return std::nullopt;
  const bool never_matches =
      !has_matched_ && unmatched_frames_ >= (stream_has_ended ? 1 : kPatienceInFrames);
  has_told_ = has_taken_words_ || never_matches ||
              (std::exchange(has_new_label_, false) && has_near_miss());
  if (!has_told_) return std::nullopt;
  if (wanted_.empty()) return "roi-labels names no label, so no box counts; " + labels_that_came();

  std::vector<std::string_view> missing;
  for (std::size_t index = 0; index < wanted_.size(); ++index) {
    if (!wanted_[index].has_come) missing.emplace_back(labels_.names[index]);
  }
  return "roi-labels: no box has had the label " + listed(missing) + "; " + labels_that_came() +
         (has_taken_words_ ? ". So each of its words is taken as a label. Put commas between "
                             "labels, or one after a label of several words"
                           : "");
}

LabelFilter::Match LabelFilter::match_of(std::string_view label) {
  if (const auto known = came_.find(label); known != came_.end()) return known->second;

  const std::string came = folded(label);
  Match match = Match::none;
  for (Wanted& wanted : wanted_) {
    if (wanted.folded == came || wanted.folded == "*") {
      wanted.has_come = true;
      match = Match::whole;
    } else if (labels_.may_be_several && !came.empty() && has_words(wanted.folded, came)) {
      match = Match::word;
    }
  }
  if (came_.size() < kMostRemembered) has_new_label_ = came_.emplace(label, match).second;
  return match;
}

LabelFilter::Match LabelFilter::best_match_of(const Detection& detection) {
  const Match first = match_of(detection.label);
  return detection.second_label.empty() ? first : std::max(first, match_of(detection.second_label));
}

bool LabelFilter::has_near_miss() const {
  for (const auto& [label, match] : came_) {
    if (match == Match::whole) continue;
    const auto is_missed = [came = folded(label)](const Wanted& wanted) {
      return !wanted.has_come && resemble(wanted.folded, came);
    };
    if (std::ranges::any_of(wanted_, is_missed)) return true;
  }
  return false;
}

std::string LabelFilter::labels_that_came() const {
  std::vector<std::string_view> labels;
  for (const auto& [label, match] : came_) labels.emplace_back(label);
  return "the labels that came are " + listed(labels);
}

}  // namespace cufilters::gst
