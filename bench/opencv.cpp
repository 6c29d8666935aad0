// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/opencv.h"

#include <glib.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/checks.h"
#include "bench/opencv_script.h"

namespace cufilters::bench {
namespace {

class TemporaryFile {
 public:
  explicit TemporaryFile(const test::Bytes& bytes) {
    g_autoptr(GError) error = nullptr;
    g_autofree char* path = nullptr;
    const int descriptor = g_file_open_tmp("cufilters-bench-XXXXXX", &path, &error);
    if (descriptor < 0) throw std::runtime_error(error->message);
    close(descriptor);
    path_ = path;
    // The script reports a file that came out short.
    std::ofstream(path_, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { std::remove(path_.c_str()); }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

std::string last_line(std::string text) {
  while (text.ends_with('\n')) text.pop_back();
  return text.substr(text.rfind('\n') + 1);
}

std::string output_of(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  g_autofree char* output = nullptr;
  g_autofree char* complaints = nullptr;
  g_autoptr(GError) error = nullptr;
  int status = 0;
  if (!g_spawn_sync(nullptr, words.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &output,
                    &complaints, &status, &error)) {
    throw std::runtime_error(error->message);
  }
  if (status != 0) throw std::runtime_error(command.front() + " failed: " + last_line(complaints));
  return output;
}

}  // namespace

std::optional<PeerTime> time_opencv(const Row& row, const Input& input, const Options& options,
                                    int timings) {
  const TemporaryFile source(input.frame.bytes);
  const TemporaryFile expected(filter_on_cpu(row, input));
  std::istringstream answer(output_of({
      options.python,
      "-c",
      kOpenCvScript,
      "--width=" + std::to_string(input.info.width),
      "--height=" + std::to_string(input.info.height),
      "--channels=" + std::to_string(input.info.format->planes.front().size()),
      "--depth=" + std::to_string(input.info.format->depth),
      "--threads=" + std::to_string(options.threads),
      "--timings=" + std::to_string(timings),
      source.path(),
      expected.path(),
      test::describe(row.settings),
  }));

  double microseconds = 0;
  std::string route;
  if (!std::getline(answer >> microseconds >> std::ws, route)) return std::nullopt;
  return PeerTime{route, Microseconds(microseconds)};
}

}  // namespace cufilters::bench
