// SPDX-License-Identifier: LGPL-2.1-or-later
#include "gst/elements/common_properties.h"

#include <utility>
#include <vector>

namespace cufilters::gst {
namespace {

std::vector<GEnumValue> border_choices() {
  return {choice(Border::replicate, "replicate", "The edge sample: a a a | a b c d"),
          choice(Border::mirror, "mirror", "Mirrored about the edge sample: d c b | a b c d"),
          choice(Border::reflect, "reflect", "Mirrored about the frame's edge: c b a | a b c d"),
          choice(Border::wrap, "wrap", "The opposite side: b c d | a b c d"),
          choice(Border::black, "black", "The format's black, with alpha 0")};
}

}  // namespace

GType border_type() {
  static const GType type = register_enum("GstCuFiltersBorder", border_choices());
  return type;
}

GType mean_border_type() {
  static const GType type = [] {
    std::vector<GEnumValue> choices = border_choices();
    choices.push_back(
        choice(Border::inside, "inside", "Nothing: the mean is of the samples inside the frame"));
    return register_enum("GstCuFiltersMeanBorder", std::move(choices));
  }();
  return type;
}

}  // namespace cufilters::gst
