// SPDX-License-Identifier: LGPL-2.1-or-later
#include "tests/element/support/bin.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <utility>

#include "tests/support/poll.h"

namespace cufilters::test {
namespace {

Owned<GstElement> adopt_parsed(GstElement* floating, GError* failure) {
  const Owned<GError> error(failure);
  Owned<GstElement> element(floating != nullptr ? GST_ELEMENT(gst_object_ref_sink(floating))
                                                : nullptr);
  if (error) throw std::invalid_argument(error->message);
  return element;
}

bool is_filter(GstElement* element) {
  return g_object_class_find_property(G_OBJECT_GET_CLASS(element), "backend") != nullptr;
}

bool has_default_backend(GstElement* filter) {
  GParamSpec* spec = g_object_class_find_property(G_OBJECT_GET_CLASS(filter), "backend");
  gint backend = 0;
  g_object_get(filter, "backend", &backend, nullptr);
  return backend == G_PARAM_SPEC_ENUM(spec)->default_value;
}

Stats stats_of(GstElement* filter) {
  GstStructure* structure = nullptr;
  g_object_get(filter, "stats", &structure, nullptr);
  return parse_stats(Owned<GstStructure>(structure).get());
}

std::vector<Complaint> complaints_in(const std::vector<Owned<GstMessage>>& messages,
                                     void (*parse)(GstMessage*, GError**, gchar**)) {
  std::vector<Complaint> complaints;
  for (const Owned<GstMessage>& message : messages) {
    GError* parsed = nullptr;
    parse(message.get(), &parsed, nullptr);
    const Owned<GError> error(parsed);
    complaints.push_back({error->domain, error->code, error->message});
  }
  return complaints;
}

}  // namespace

Stats parse_stats(const GstStructure* structure) {
  Stats stats;
  const gchar* backend = gst_structure_get_string(structure, "backend");
  if (gst_structure_has_name(structure, "cufilters-stats") == FALSE || backend == nullptr ||
      gst_structure_get_uint64(structure, "frames", &stats.frames) == FALSE ||
      gst_structure_get_uint64(structure, "uploads", &stats.uploads) == FALSE ||
      gst_structure_get_uint64(structure, "downloads", &stats.downloads) == FALSE ||
      gst_structure_get_uint64(structure, "average-time", &stats.average_time) == FALSE) {
    const Owned<gchar> text(gst_structure_to_string(structure));
    throw std::runtime_error(std::string("these are not the documented stats: ") + text.get());
  }
  stats.backend = backend;
  gst_structure_get_uint64(structure, "regions", &stats.regions);
  gst_structure_get_uint64(structure, "frames-with-regions", &stats.frames_with_regions);
  return stats;
}

Bin::Bin(Owned<GstElement> root, Hardware hardware, Context context)
    : root_(std::move(root)), bus_(gst_bus_new()) {
  // Else a pipeline would drop its messages on the way to NULL.
  if (GST_IS_PIPELINE(root_.get()))
    gst_pipeline_set_auto_flush_bus(GST_PIPELINE(root_.get()), FALSE);
  gst_element_set_bus(root_.get(), bus_.get());
  for (GstElement* filter : filters()) {
    if (has_default_backend(filter)) {
      gst_util_set_object_arg(G_OBJECT(filter), "backend", backend_name(hardware));
    }
  }
  if (context.given() != nullptr) gst_element_set_context(root_.get(), context.given());
}

Bin::~Bin() {
  gst_element_set_state(root_.get(), GST_STATE_NULL);
  for (const Complaint& error : take_errors()) ADD_FAILURE() << "error: " << error.text;
  for (const Complaint& warning : take_warnings()) ADD_FAILURE() << "warning: " << warning.text;
  // A message left on the bus would keep its sender alive, and the sender the bus.
  gst_bus_set_flushing(bus_.get(), TRUE);
  messages_.clear();
  // The thread that completed a state change may still hold the bin, and would free it after the
  // test has looked for leaks. Until then a stopped appsink keeps its last frame.
  const auto is_ours_alone = [this] { return GST_OBJECT_REFCOUNT_VALUE(root()) == 1; };
  EXPECT_TRUE(poll_until(std::chrono::milliseconds(1), is_ours_alone))
      << "something still holds the bin";
}

GstElement* Bin::element(const std::string& name) const {
  const Owned<GstElement> found(gst_bin_get_by_name(GST_BIN(root()), name.c_str()));
  if (!found) throw std::invalid_argument("no element is named " + name);
  return found.get();  // the bin keeps it alive
}

GstElement* Bin::filter() const {
  const std::vector<GstElement*> all = filters();
  if (all.size() != 1) throw std::logic_error("the bin does not have exactly one filter");
  return all.front();
}

void Bin::set(const std::string& property, const std::string& value) const {
  gst_util_set_object_arg(G_OBJECT(filter()), property.c_str(), value.c_str());
}

Stats Bin::stats(const std::string& name) const {
  return stats_of(element(name));
}

Stats Bin::total_stats() const {
  Stats total;
  for (GstElement* filter : filters()) {
    const Stats stats = stats_of(filter);
    total.backend = stats.backend;
    total.frames += stats.frames;
    total.uploads += stats.uploads;
    total.downloads += stats.downloads;
    total.average_time += stats.average_time;
    total.regions += stats.regions;
    total.frames_with_regions += stats.frames_with_regions;
  }
  return total;
}

std::vector<Owned<GstMessage>> Bin::take_messages(GstMessageType type) {
  while (GstMessage* message = gst_bus_pop(bus_.get())) messages_.emplace_back(message);
  std::vector<Owned<GstMessage>> taken;
  for (Owned<GstMessage>& message : messages_) {
    if (GST_MESSAGE_TYPE(message.get()) == type) taken.push_back(std::move(message));
  }
  std::erase(messages_, nullptr);
  return taken;
}

std::vector<Complaint> Bin::take_errors() {
  return complaints_in(take_messages(GST_MESSAGE_ERROR), gst_message_parse_error);
}

std::vector<Complaint> Bin::take_warnings() {
  return complaints_in(take_messages(GST_MESSAGE_WARNING), gst_message_parse_warning);
}

void Bin::drop_messages() {
  messages_.clear();
}

Owned<GstElement> Bin::parse_bin(const std::string& description) {
  GError* error = nullptr;
  GstElement* bin = gst_parse_bin_from_description(description.c_str(), TRUE, &error);
  return adopt_parsed(bin, error);
}

Owned<GstElement> Bin::parse_pipeline(const std::string& description) {
  GError* error = nullptr;
  GstElement* pipeline = gst_parse_launch(description.c_str(), &error);
  return adopt_parsed(pipeline, error);
}

bool Bin::wait_for(GstMessageType types, GstClockTime timeout) {
  const auto wanted = [&](const Owned<GstMessage>& message) {
    return (GST_MESSAGE_TYPE(message.get()) & types) != 0;
  };
  while (std::ranges::none_of(messages_, wanted)) {
    GstMessage* message = gst_bus_timed_pop(bus_.get(), timeout);
    if (message == nullptr) return false;
    messages_.emplace_back(message);
  }
  return true;
}

void Bin::fail(std::string text) {
  for (const Complaint& error : take_errors()) text += "; " + error.text;
  throw std::runtime_error(text);
}

std::vector<GstElement*> Bin::filters() const {
  std::vector<GstElement*> found;
  for (const GList* child = GST_BIN_CHILDREN(root()); child != nullptr; child = child->next) {
    if (is_filter(GST_ELEMENT(child->data))) found.push_back(GST_ELEMENT(child->data));
  }
  return found;
}

void expect_one_warning(Bin& bin, const std::vector<std::string>& words) {
  const std::vector<Complaint> warnings = bin.take_warnings();
  ASSERT_EQ(warnings.size(), 1U) << (warnings.empty() ? "" : warnings.back().text);
  for (const std::string& word : words) EXPECT_TRUE(warnings[0].mentions(word)) << warnings[0].text;
}

}  // namespace cufilters::test
