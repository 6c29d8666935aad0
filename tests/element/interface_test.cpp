// SPDX-License-Identifier: LGPL-2.1-or-later
// The elements' public face, against lists of what has been released. Those may only grow.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

#include "tests/element/support/region_test.h"
#include "tests/support/patterns.h"

namespace cufilters::test {
namespace {

/// Each is a line of the stored list.
using Facts = std::set<std::string>;

Owned<GstElement> make_element(const std::string& factory) {
  GstElement* element = gst_element_factory_make(factory.c_str(), nullptr);
  if (element == nullptr) throw std::invalid_argument("there is no element " + factory);
  return Owned<GstElement>(GST_ELEMENT(gst_object_ref_sink(element)));
}

/// Leaves out those of GStreamer's base classes.
std::vector<GParamSpec*> own_properties(GstElement* element) {
  guint count = 0;
  GParamSpec** all = g_object_class_list_properties(G_OBJECT_GET_CLASS(element), &count);
  std::vector<GParamSpec*> own(all, all + count);
  g_free(all);
  std::erase_if(own, [](const GParamSpec* spec) {
    return g_type_is_a(g_type_from_name("GstBaseTransform"), spec->owner_type);
  });
  return own;
}

std::vector<std::string> factories() {
  GList* features = gst_registry_get_feature_list_by_plugin(gst_registry_get(), "cufilters");
  std::vector<std::string> names;
  for (const GList* feature = features; feature != nullptr; feature = feature->next) {
    names.emplace_back(GST_OBJECT_NAME(feature->data));
  }
  gst_plugin_feature_list_free(features);
  return names;
}

template <typename... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

std::string describe_access(const GParamSpec* spec) {
  constexpr unsigned kReady = unsigned{G_PARAM_READWRITE} | GST_PARAM_MUTABLE_READY;
  constexpr unsigned kLive =
      unsigned{G_PARAM_READWRITE} | GST_PARAM_MUTABLE_PLAYING | GST_PARAM_CONTROLLABLE;
  const unsigned access = spec->flags & (kReady | kLive | GST_PARAM_MUTABLE_PAUSED);
  if (access == kLive) return "live";
  if (access == (kLive & ~GST_PARAM_CONTROLLABLE)) return "live, not controllable";
  if (access == kReady) return "up to READY";
  return access == G_PARAM_READABLE ? "read-only" : "flags " + std::to_string(access);
}

struct Values {
  std::vector<std::string> facts;
  std::vector<std::string> to_try;
};

template <typename Spec>
Values values_of_number(const Spec& number) {
  const auto step = std::min<decltype(number.maximum)>(number.maximum / 4, 3);
  const bool has_room = number.default_value + step <= number.maximum;
  return {{text("from ", number.minimum, " to ", number.maximum), text("= ", number.default_value)},
          {text(number.default_value + (has_room ? step : -step))}};
}

Values values_of(GParamSpec* spec) {
  if (G_IS_PARAM_SPEC_INT(spec)) return values_of_number(*G_PARAM_SPEC_INT(spec));
  if (G_IS_PARAM_SPEC_UINT(spec)) return values_of_number(*G_PARAM_SPEC_UINT(spec));
  if (G_IS_PARAM_SPEC_DOUBLE(spec)) return values_of_number(*G_PARAM_SPEC_DOUBLE(spec));
  if (G_IS_PARAM_SPEC_BOXED(spec)) return {};
  if (G_IS_PARAM_SPEC_BOOLEAN(spec)) {
    return {{G_PARAM_SPEC_BOOLEAN(spec)->default_value != FALSE ? "= TRUE" : "= FALSE"},
            {"true", "false"}};
  }
  if (G_IS_PARAM_SPEC_STRING(spec)) {
    const char* initial = G_PARAM_SPEC_STRING(spec)->default_value;
    return {{text("= ", initial != nullptr ? initial : "NULL")}, {}};
  }

  const GParamSpecEnum& choices = *G_PARAM_SPEC_ENUM(spec);
  Values values{{text("= ", choices.default_value)}, {}};
  for (const GEnumValue& choice :
       std::span(choices.enum_class->values, choices.enum_class->n_values)) {
    values.facts.push_back(text("takes ", choice.value, ": ", choice.value_nick));
    values.to_try.emplace_back(choice.value_nick);
  }
  return values;
}

/// Of two frames in each of several formats, so that history counts too.
std::string checksum_of(const std::string& description) {
  std::string samples;
  Harness harness(description, Hardware::cpu);
  for (const char* format : {"NV12", "RGBA", "GRAY16_LE", "YUY2"}) {
    const VideoInfo info(format, 38, 22);
    if (description.ends_with("region-mask=alpha") && !info.format->has(Component::alpha)) continue;
    for (const Picture& input : {noise(info), binary_noise(info)}) {
      harness.set_input(info);
      const Picture output =
          picture_of(harness.process(with_metas(input, {{"face", {5, 3, 24, 14}}})), info);
      for (const auto& [component, plane] : output.components) {
        for (const int value : plane.values()) samples += std::to_string(value) + ' ';
      }
    }
  }
  harness.take_warnings();  // a colour map has no effect on gray
  const Owned<gchar> sum(g_compute_checksum_for_string(G_CHECKSUM_MD5, samples.c_str(), -1));
  return {sum.get(), 12};
}

void add_property(const std::string& factory, GParamSpec* spec, Facts& facts) {
  const std::string name = text(factory, ' ', spec->name);
  facts.insert(text(name, " is ", g_type_name(spec->value_type), ", ", describe_access(spec)));
  const Values values = values_of(spec);
  for (const std::string& fact : values.facts) facts.insert(text(name, ' ', fact));
  if ((spec->flags & GST_PARAM_MUTABLE_PLAYING) == 0) return;
  for (const std::string& value : values.to_try) {
    facts.insert(text(name, '=', value, " gives ", checksum_of(text(name, '=', value))));
  }
}

void add_stats(const std::string& factory, GstElement* element, Facts& facts) {
  GstStructure* taken = nullptr;
  g_object_get(element, "stats", &taken, nullptr);
  const Owned<GstStructure> stats(taken);
  for (int index = 0; index < gst_structure_n_fields(taken); ++index) {
    const char* field = gst_structure_nth_field_name(taken, index);
    facts.insert(text(factory, ' ', gst_structure_get_name(taken), " has ", field, ", ",
                      g_type_name(gst_structure_get_field_type(taken, field))));
  }
}

Owned<GstCaps> template_caps(GstElement* element, const char* pad) {
  return Owned<GstCaps>(gst_pad_template_get_caps(gst_element_get_pad_template(element, pad)));
}

Facts facts_of_elements() {
  Facts facts;
  for (const std::string& factory : factories()) {
    const Owned<GstElement> element = make_element(factory);
    facts.insert(text(factory, " is ", G_OBJECT_TYPE_NAME(element.get())));
    facts.insert(text(factory, " gives ", checksum_of(factory)));
    for (GParamSpec* spec : own_properties(element.get())) add_property(factory, spec, facts);
    add_stats(factory, element.get(), facts);
  }
  return facts;
}

/// Meson puts the lists beside the program.
std::vector<std::string> released(const char* list) {
  std::ifstream file(std::filesystem::read_symlink("/proc/self/exe").parent_path() / list);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  if (lines.empty()) throw std::runtime_error(text(list, " is missing"));
  return lines;
}

TEST(ReleasedInterface, EveryElementKeepsItsPropertiesStatsAndResults) {
  const Facts facts = facts_of_elements();
  if (const char* path = g_getenv("CUFILTERS_WRITE_INTERFACE")) {
    std::ofstream file(path);
    for (const std::string& fact : facts) file << fact << '\n';
  }
  for (const std::string& fact : released("released_elements.txt")) {
    EXPECT_TRUE(facts.contains(fact)) << "no longer true: " << fact;
  }
}

bool is_built_for(const std::string& caps) {
  if (caps.find("CUDAMemory") != std::string::npos) return BUILT_WITH_CUDA;
  return BUILT_WITH_GL || caps.find("GLMemory") == std::string::npos;
}

TEST(ReleasedInterface, EveryPadKeepsItsCaps) {
  for (const std::string& factory : factories()) {
    for (const char* pad : {"sink", "src"}) {
      const Owned<GstCaps> offered = template_caps(make_element(factory).get(), pad);
      for (const std::string& caps : released("released_caps.txt")) {
        if (!is_built_for(caps)) continue;
        EXPECT_TRUE(gst_caps_is_subset(parse_caps(caps).get(), offered.get()))
            << factory << ' ' << pad << " no longer takes " << caps;
      }
    }
  }
}

TEST(Properties, ReadBackAsSetAndBelongToOneInstance) {
  const auto read = [](const Owned<GstElement>& element) {
    gint radius = 0;
    gdouble percentile = 0;
    gboolean luma_only = FALSE;
    gint threads = 0;
    g_object_get(element.get(), "radius", &radius, "percentile", &percentile, "luma-only",
                 &luma_only, "n-threads", &threads, nullptr);
    return std::tuple(radius, percentile, luma_only, threads);
  };
  const Owned<GstElement> changed = make_element("cumedian");
  g_object_set(changed.get(), "radius", 5, "percentile", 12.5, "luma-only", TRUE, "n-threads", 3,
               nullptr);
  EXPECT_EQ(read(changed), std::tuple(5, 12.5, TRUE, 3));
  EXPECT_EQ(read(make_element("cumedian")), std::tuple(1, 50.0, FALSE, 0));
}

TEST(PadTemplates, OfferExactlyTheDocumentedFormats) {
  std::set<std::string> documented{"v210", "Y210", "Y410", "RGB10A2_LE"};
  if (GST_CHECK_VERSION(1, 24, 0)) documented.emplace("GBR_16LE");
  if (GST_CHECK_VERSION(1, 26, 0)) documented.emplace("GRAY10_LE16");
  for (const VideoFormat& format : all_formats()) documented.emplace(format.name);

  const Owned<GstElement> element = make_element("cublur");
  for (const char* pad : {"sink", "src"}) {
    const Owned<GstCaps> all = template_caps(element.get(), pad);
    const Owned<GstCaps> each(
        gst_caps_normalize(gst_caps_intersect(all.get(), parse_caps(kSystemCaps).get())));
    std::set<std::string> offered;
    for (guint index = 0; index < gst_caps_get_size(each.get()); ++index) {
      offered.emplace(
          gst_structure_get_string(gst_caps_get_structure(each.get(), index), "format"));
    }
    EXPECT_EQ(offered, documented);
  }
}

}  // namespace
}  // namespace cufilters::test
