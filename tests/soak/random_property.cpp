// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/soak/random_property.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace cufilters::test {
namespace {

/// Enough to reach the methods for large windows.
constexpr int kLargestNumber = 12;

using Texts = std::array<const char*, 4>;
constexpr Texts kRegions{nullptr, "", "5,3,20,17", "-9,-9,30,30; 11,7,90,9; 40,30,1,1"};
constexpr Texts kLabels{nullptr, nullptr, "face", "*"};
constexpr Texts kKernels{nullptr, "1", "0 -1 0; -1 5 -1; 0 -1 0",
                         "1 2 3 4 5; 5 4 3 2 1; 1 1 1 1 1"};
constexpr Texts kTaps{nullptr, "1", "1 2 1", "1 2 3 4 5 6 7 8 9 8 7 6 5 4 3 2 1"};

const Texts& texts_for(std::string_view property) {
  if (property == "regions") return kRegions;
  if (property == "roi-labels") return kLabels;
  return property == "kernel" ? kKernels : kTaps;
}

std::vector<GParamSpec*> live_properties(GstElement* filter) {
  guint count = 0;
  GParamSpec** all = g_object_class_list_properties(G_OBJECT_GET_CLASS(filter), &count);
  std::vector<GParamSpec*> live(all, all + count);
  g_free(all);
  std::erase_if(
      live, [](const GParamSpec* spec) { return (spec->flags & GST_PARAM_MUTABLE_PLAYING) == 0; });
  return live;
}

/// Often the least, which makes most filters pass their frames through.
double number_between(double least, double most, Dice& dice) {
  if (dice.one_in(4)) return least;
  return least + dice.up_to(std::min<double>(most, kLargestNumber) - least);
}

}  // namespace

void change_random_property(GstElement* filter, Dice& dice) {
  GParamSpec* spec = dice.pick(live_properties(filter));
  const auto set = [&](auto value) { g_object_set(filter, spec->name, value, nullptr); };
  if (G_IS_PARAM_SPEC_INT(spec)) {
    const GParamSpecInt& range = *G_PARAM_SPEC_INT(spec);
    set(static_cast<gint>(number_between(range.minimum, range.maximum, dice)));
  } else if (G_IS_PARAM_SPEC_DOUBLE(spec)) {
    const GParamSpecDouble& range = *G_PARAM_SPEC_DOUBLE(spec);
    set(std::min(number_between(range.minimum, range.maximum, dice), range.maximum));
  } else if (G_IS_PARAM_SPEC_ENUM(spec)) {
    const GEnumClass& choices = *G_PARAM_SPEC_ENUM(spec)->enum_class;
    const GEnumValue& choice =
        choices.values[dice.between(0, static_cast<int>(choices.n_values) - 1)];
    // In a format without alpha, that is an error.
    if (std::string_view(spec->name) == "region-mask" &&
        std::string_view(choice.value_nick) == "alpha")
      return;
    set(choice.value);
  } else if (G_IS_PARAM_SPEC_UINT(spec)) {
    set(static_cast<guint>(dice.between(0, 0xFFFFFF)));
  } else if (G_IS_PARAM_SPEC_BOOLEAN(spec)) {
    set(dice.between(FALSE, TRUE));
  } else {
    set(dice.pick(texts_for(spec->name)));
  }
}

}  // namespace cufilters::test
