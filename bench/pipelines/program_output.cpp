// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/pipelines/program_output.h"

#include <glib.h>

#include <stdexcept>

namespace cufilters::bench {

std::string output_of(const std::string& command) {
  g_autofree char* printed = nullptr;
  g_autoptr(GError) error = nullptr;
  int status = 0;
  if (g_spawn_command_line_sync(command.c_str(), &printed, nullptr, &status, &error) == FALSE ||
      g_spawn_check_wait_status(status, &error) == FALSE) {
    throw std::runtime_error(command + ": " + error->message);
  }
  return printed;
}

}  // namespace cufilters::bench
