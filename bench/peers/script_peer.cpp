// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/peers/script_peer.h"

#include <glib.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "bench/checks.h"
#include "bench/peers/conversation.h"
#include "bench/scripts.h"

namespace cufilters::bench {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    g_autoptr(GError) error = nullptr;
    g_autofree char* path = g_dir_make_tmp("cufilters-bench-XXXXXX", &error);
    if (path == nullptr) throw std::runtime_error(error->message);
    path_ = path;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path_of(const std::string& name) const { return path_ / name; }

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view contents) const {
    if (!(std::ofstream(path_of(name), std::ios::binary) << contents << std::flush)) {
      throw std::runtime_error("cannot write " + path_of(name));
    }
    return path_of(name);
  }

  std::string write(const std::string& name, const test::Bytes& bytes) const {
    return write(name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

 private:
  std::filesystem::path path_;
};

/// The scripts know only cugray's.
bool has_unknown_conversion(const Row& row) {
  if (std::holds_alternative<test::GrayConversion>(row.settings)) return false;
  const test::VideoInfo info(row.format, 2, 2);
  return test::output_of(row.settings, info).format != info.format;
}

class ScriptPeer {
 public:
  ScriptPeer(std::string script, Inputs& inputs, Options options, int timings)
      : script_(std::move(script)),
        inputs_(inputs),
        options_(std::move(options)),
        timings_(timings) {}

  std::optional<PeerTime> time(const Row& row) {
    if (!std::exchange(started_, true)) start();
    if (!conversation_ || has_unknown_conversion(row)) return std::nullopt;
    const std::string question = describe_job(row);
    // A script that has ended is not asked again.
    std::unique_ptr<Conversation> conversation = std::move(conversation_);
    conversation->say(question);
    const std::string answer = conversation->listen();
    conversation_ = std::move(conversation);

    if (answer.empty()) return std::nullopt;
    std::istringstream words(answer);
    double microseconds = 0;
    std::string route;
    if (!std::getline(words >> microseconds >> std::ws, route)) throw std::runtime_error(answer);
    return PeerTime{route, Microseconds(microseconds)};
  }

 private:
  void start() {
    for (const ScriptFile& file : kScriptFiles) folder_.write(file.name, file.text);
    auto conversation = std::make_unique<Conversation>(options_.python, folder_.path_of(script_));
    if (const std::string greeting = conversation->listen(); greeting != "ready") {
      throw std::runtime_error(greeting);
    }
    conversation_ = std::move(conversation);
  }

  std::string describe_job(const Row& row) {
    const Input& input = inputs_.frames_for(row).front();
    std::ostringstream job;
    job << input.info.width << '\t' << input.info.height << '\t'
        << input.info.format->planes.front().size() << '\t' << input.info.format->depth << '\t'
        << options_.threads << '\t' << timings_ << '\t'
        << folder_.write("source", input.frame.bytes) << '\t'
        << folder_.write("expected", filter_on_cpu(row, input)) << '\t'
        << test::describe(row.settings);
    return job.str();
  }

  std::string script_;
  Inputs& inputs_;
  Options options_;
  int timings_;
  TemporaryFolder folder_;
  bool started_ = false;
  std::unique_ptr<Conversation> conversation_;
};

}  // namespace

Peer script_peer(const std::string& name, const std::string& script, Inputs& inputs,
                 const Options& options, int timings) {
  return {name, [peer = std::make_shared<ScriptPeer>(script, inputs, options, timings)](
                    const Row& row) { return peer->time(row); }};
}

}  // namespace cufilters::bench
