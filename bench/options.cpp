// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/options.h"

#include <glib.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "core/frame/format.h"

namespace cufilters::bench {
namespace {

Size read_size(const char* text) {
  Size size{};
  char between = 0;
  std::istringstream stream(text);
  if (!(stream >> size.width >> between >> size.height) || between != 'x' || !stream.eof() ||
      std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > kMaxFrameSide) {
    throw std::invalid_argument("--size takes WxH, with sides from 1 to " +
                                std::to_string(kMaxFrameSide));
  }
  return size;
}

GOptionEntry flag(const char* name, gboolean& given, const char* description) {
  return {name, 0, 0, G_OPTION_ARG_NONE, &given, description, nullptr};
}

GOptionEntry text(const char* name, const char* placeholder, char*& value,
                  const char* description) {
  return {name, 0, 0, G_OPTION_ARG_FILENAME, &value, description, placeholder};
}

}  // namespace

Options parse_options(int argc, char** argv) {
  Options options;
  struct {
    gboolean filters, sweep, scaling, regions, pipelines, all, gpu, cpu, no_peers, no_check;
  } given{};
  g_autofree char* rows = nullptr;
  g_autofree char* plots = nullptr;
  g_autofree char* size = nullptr;
  g_autofree char* python = nullptr;
  const GOptionEntry entries[] = {
      flag("filters", given.filters, "Each filter beside a copy and its peers (the default)"),
      flag("sweep", given.sweep, "Time against radius"),
      flag("scaling", given.scaling, "8K against 1080p, and eight CPU threads against one"),
      flag("regions", given.regions, "Filters confined to fifty faces in 1080p"),
      flag("pipelines", given.pipelines, "The plugin in GST_PLUGIN_PATH, on the GPU"),
      flag("all", given.all, "All five of those sections"),
      flag("gpu", given.gpu, "Only the GPU"),
      flag("cpu", given.cpu, "Only the CPU"),
      text("rows", "REGEX", rows, "Only the rows whose names contain a match"),
      text("plots", "FOLDER", plots, "Draw the sweeps there, as SVG files"),
      flag("no-peers", given.no_peers, "Leave out NPP, CV-CUDA, OpenCV and FFmpeg"),
      flag("no-check", given.no_check, "Time without checking the results"),
      {"threads", 0, 0, G_OPTION_ARG_INT, &options.threads,
       "CPU threads, ours and the peers' (1; 0 is all cores)", "N"},
      text("size", "WxH", size,
           "Frame size, where a table has no sizes of its own (3840x2160 on the GPU, 1920x1080 on "
           "the CPU)"),
      text("python", "PROGRAM", python,
           "The Python that has OpenCV, or CV-CUDA and CuPy (python3)"),
      {}};
  g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
  g_option_context_set_summary(
      context,
      "Checks and times each filter, and prints Markdown tables. The exit status is 1 after a\n"
      "wrong result or an error, and does not depend on the times.");
  g_option_context_add_main_entries(context, entries, nullptr);
  g_autoptr(GError) error = nullptr;
  if (g_option_context_parse(context, &argc, &argv, &error) == FALSE)
    throw std::invalid_argument(error->message);
  if (argc > 1) throw std::invalid_argument(std::string("cannot read ") + argv[1] + "; see --help");
  if (options.threads < 0) throw std::invalid_argument("--threads may not be negative");

  const auto has = [&](gboolean section) { return section != FALSE || given.all != FALSE; };
  options.sweep = has(given.sweep);
  options.scaling = has(given.scaling);
  options.regions = has(given.regions);
  options.pipelines = has(given.pipelines);
  options.filters = has(given.filters) ||
                    !(options.sweep || options.scaling || options.regions || options.pipelines);
  options.gpu = given.gpu != FALSE || given.cpu == FALSE;
  options.cpu = given.cpu != FALSE || given.gpu == FALSE;
  options.peers = given.no_peers == FALSE;
  options.check = given.no_check == FALSE;
  if (rows != nullptr) options.rows = rows;
  if (plots != nullptr) options.plots = plots;
  if (size != nullptr) options.size = read_size(size);
  if (python != nullptr) options.python = python;
  return options;
}

}  // namespace cufilters::bench
