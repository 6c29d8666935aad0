// SPDX-License-Identifier: LGPL-2.1-or-later
// The elements' public face: their properties and pad templates.
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <tuple>

#include "tests/element/support/buffers.h"

namespace cufilters::test {
namespace {

using Table = std::map<std::string, std::string>;

Owned<GstElement> make_element(const std::string& factory) {
  GstElement* element = gst_element_factory_make(factory.c_str(), nullptr);
  if (element == nullptr) throw std::invalid_argument("there is no element " + factory);
  return Owned<GstElement>(GST_ELEMENT(gst_object_ref_sink(element)));
}

std::string describe_values(GParamSpec* spec) {
  std::ostringstream text;
  if (G_IS_PARAM_SPEC_INT(spec)) {
    const GParamSpecInt& number = *G_PARAM_SPEC_INT(spec);
    text << "int " << number.minimum << ".." << number.maximum << " = " << number.default_value;
  } else if (G_IS_PARAM_SPEC_DOUBLE(spec)) {
    const GParamSpecDouble& number = *G_PARAM_SPEC_DOUBLE(spec);
    text << "double " << number.minimum << ".." << number.maximum << " = " << number.default_value;
  } else if (G_IS_PARAM_SPEC_BOOLEAN(spec)) {
    text << "boolean = " << (G_PARAM_SPEC_BOOLEAN(spec)->default_value != FALSE ? "true" : "false");
  } else if (G_IS_PARAM_SPEC_STRING(spec)) {
    const char* initial = G_PARAM_SPEC_STRING(spec)->default_value;
    text << "string = " << (initial != nullptr ? initial : "NULL");
  } else if (G_IS_PARAM_SPEC_ENUM(spec)) {
    GEnumClass* choices = G_PARAM_SPEC_ENUM(spec)->enum_class;
    for (const GEnumValue& choice : std::span(choices->values, choices->n_values)) {
      text << choice.value_nick << ' ';
    }
    text << "= " << g_enum_get_value(choices, G_PARAM_SPEC_ENUM(spec)->default_value)->value_nick;
  } else {
    text << g_type_name(spec->value_type);
  }
  return text.str();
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

void expect_windowless_properties(const std::string& factory, Table expected) {
  expected.insert({{"backend", "auto cuda cpu = auto; up to READY"},
                   {"cuda-device-id", "int -1..2147483647 = -1; up to READY"},
                   {"n-threads", "int 0..2147483647 = 0; up to READY"},
                   {"stats", "GstStructure; read-only"}});
  Table actual;
  for (GParamSpec* spec : own_properties(make_element(factory).get())) {
    actual[spec->name] = describe_values(spec) + "; " + describe_access(spec);
  }
  EXPECT_EQ(actual, expected);
}

void expect_properties(const std::string& factory, Table expected) {
  expected.insert({{"border", "replicate mirror reflect wrap black = replicate; live"},
                   {"regions", "string = NULL; live, not controllable"},
                   {"roi-labels", "string = NULL; live, not controllable"},
                   {"min-confidence", "double 0..1 = 0; live"},
                   {"region-margin", "double 0..4 = 0; live"},
                   {"invert-regions", "boolean = false; live"}});
  expect_windowless_properties(factory, expected);
}

TEST(Properties, OfMedian) {
  expect_properties("cumedian", {{"radius", "int 0..127 = 1; live"},
                                 {"radius-y", "int -1..127 = -1; live"},
                                 {"percentile", "double 0..100 = 50; live"},
                                 {"luma-only", "boolean = false; live"},
                                 {"filter-alpha", "boolean = false; live"}});
}

TEST(Properties, OfBoxBlur) {
  expect_properties("cuboxblur",
                    {{"radius", "int 0..1024 = 1; live"},
                     {"radius-y", "int -1..1024 = -1; live"},
                     {"luma-only", "boolean = false; live"},
                     {"filter-alpha", "boolean = false; live"},
                     {"border", "replicate mirror reflect wrap black inside = replicate; live"}});
}

TEST(Properties, OfBlur) {
  expect_properties("cublur", {{"sigma", "double 0..256 = 1.5; live"},
                               {"sigma-y", "double -1..256 = -1; live"},
                               {"luma-only", "boolean = false; live"},
                               {"filter-alpha", "boolean = false; live"}});
}

TEST(Properties, OfSobel) {
  expect_properties("cusobel", {{"gradient", "magnitude x y = magnitude; live"},
                                {"scale", "double 0..64 = 1; live"},
                                {"threshold", "double 0..1 = 0; live"},
                                {"colormap", "gray brewer = gray; live"}});
}

TEST(Properties, OfLines) {
  expect_properties("culines",
                    {{"direction", "horizontal vertical rising falling all mean = all; live"},
                     {"polarity", "bright dark both = both; live"},
                     {"scale", "double 0..64 = 1; live"},
                     {"threshold", "double 0..1 = 0; live"},
                     {"colormap", "gray brewer = gray; live"}});
}

TEST(Properties, OfLaplacian) {
  expect_properties("culaplacian", {{"sigma", "double 0.5..16 = 1.4; live"},
                                    {"radius", "int -1..64 = -1; live"},
                                    {"output", "signed magnitude = signed; live"},
                                    {"scale", "double 0..64 = 2; live"},
                                    {"threshold", "double 0..1 = 0; live"},
                                    {"colormap", "gray brewer = gray; live"}});
}

TEST(Properties, OfConvolve) {
  expect_properties("cuconvolve", {{"horizontal", "string = NULL; live, not controllable"},
                                   {"vertical", "string = NULL; live, not controllable"},
                                   {"kernel", "string = NULL; live, not controllable"},
                                   {"normalize", "boolean = true; live"},
                                   {"bias", "double -1..1 = 0; live"},
                                   {"luma-only", "boolean = false; live"},
                                   {"filter-alpha", "boolean = false; live"}});
}

TEST(Properties, OfSharpen) {
  expect_properties("cusharpen", {{"sigma", "double 0..8 = 1; live"},
                                  {"amount", "double 0..8 = 0.5; live"},
                                  {"threshold", "double 0..1 = 0; live"},
                                  {"luma-only", "boolean = true; live"},
                                  {"filter-alpha", "boolean = false; live"}});
}

TEST(Properties, OfGray) {
  expect_windowless_properties("cugray", {{"matrix", "bt601 bt709 bt2020 = bt601; live"}});
}

TEST(Properties, OfEnhance) {
  expect_properties("cuenhance", {{"passes", "int 0..16 = 8; live"},
                                  {"stability", "double 0..0.99 = 0.8; live"},
                                  {"threshold", "double 0..1 = 0.2; live"},
                                  {"softness", "double 0..1 = 0.2; live"},
                                  {"amount", "double 0..4 = 0.3; live"},
                                  {"denoise", "double 0..1 = 1; live"}});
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
  std::set<std::string> documented;
  for (const VideoFormat& format : all_formats()) documented.emplace(format.name);

  const Owned<GstElement> element = make_element("cublur");
  for (const char* pad : {"sink", "src"}) {
    const Owned<GstCaps> all(
        gst_pad_template_get_caps(gst_element_get_pad_template(element.get(), pad)));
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
