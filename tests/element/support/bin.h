// SPDX-License-Identifier: LGPL-2.1-or-later
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/element/support/owned.h"
#include "tests/element/support/program.h"

namespace cufilters::test {

constexpr GstClockTime kTimeout = 30 * GST_SECOND;

/// An error or a warning from the bus.
struct Complaint {
  GQuark domain;
  int code;
  std::string text;

  bool mentions(const std::string& words) const { return text.find(words) != std::string::npos; }
};

/// The `stats` of one element, or the sum for several.
struct Stats {
  std::string backend;
  std::uint64_t frames = 0;
  std::uint64_t uploads = 0;
  std::uint64_t downloads = 0;
  std::uint64_t average_time = 0;
  std::uint64_t regions = 0;  // these two stay 0 for cugray
  std::uint64_t frames_with_regions = 0;
};

/// Throws if a field is missing or has the wrong type.
Stats parse_stats(const GstStructure* structure);

/// The CUDA context that a bin is given.
class Context {
 public:
  enum Usual { shared, own };  // the program's; or none, so that the elements find their own

  Context(Usual usual) : given_(usual == shared ? shared_context() : nullptr) {}
  Context(GstContext* given) : given_(given) {}

  GstContext* given() const { return given_; }

 private:
  GstContext* given_;
};

/// Elements from a gst-launch description, with a bus. An error or a warning that the test leaves
/// on the bus fails it. Other failures are exceptions.
class Bin {
 public:
  Bin(const Bin&) = delete;
  Bin& operator=(const Bin&) = delete;

  GstElement* root() const { return root_.get(); }
  GstElement* element(const std::string& name) const;
  /// For a bin with just one of the plugin's elements.
  GstElement* filter() const;
  void set(const std::string& property, const std::string& value) const;

  Stats stats(const std::string& name) const;
  Stats total_stats() const;

  /// These take what has been posted so far, and never wait.
  std::vector<Owned<GstMessage>> take_messages(GstMessageType type);
  std::vector<Complaint> take_errors();
  std::vector<Complaint> take_warnings();
  void drop_messages();

 protected:
  /// Filters whose description sets no `backend` get the hardware's.
  Bin(Owned<GstElement> root, Hardware hardware, Context context);
  ~Bin();

  static Owned<GstElement> parse_bin(const std::string& description);
  static Owned<GstElement> parse_pipeline(const std::string& description);

  /// Returns whether a message of one of the types came in time. It can still be taken.
  bool wait_for(GstMessageType types, GstClockTime timeout = kTimeout);
  /// Throws the text, with the errors from the bus.
  [[noreturn]] void fail(std::string text);

 private:
  std::vector<GstElement*> filters() const;

  Owned<GstElement> root_;
  Owned<GstBus> bus_;
  std::vector<Owned<GstMessage>> messages_;
};

/// Takes the bin's warnings, which must be one with all of these in it.
void expect_one_warning(Bin& bin, const std::vector<std::string>& words);

}  // namespace cufilters::test
