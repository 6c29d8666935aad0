// SPDX-License-Identifier: LGPL-2.1-or-later
// A program with the filters linked in, so that no plugin has to be installed beside it.
#include <gst/gst.h>
#include <stdlib.h>

GST_PLUGIN_STATIC_DECLARE(cufilters);  // in C++, inside extern "C" { }

static gboolean play_to_the_end(GstElement* pipeline, GError** error) {
  gst_element_set_state(pipeline, GST_STATE_PLAYING);  // a failure is posted on the bus
  g_autoptr(GstBus) bus = gst_element_get_bus(pipeline);
  g_autoptr(GstMessage) last =
      gst_bus_timed_pop_filtered(bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  gst_element_set_state(pipeline, GST_STATE_NULL);

  if (GST_MESSAGE_TYPE(last) == GST_MESSAGE_EOS) return TRUE;
  gst_message_parse_error(last, error, NULL);
  return FALSE;
}

int main(int argc, char** argv) {
  gst_init(&argc, &argv);
  GST_PLUGIN_STATIC_REGISTER(cufilters);

  if (argc < 2) {
    g_printerr("Usage: static-app videotestsrc num-buffers=30 ! cumedian ! fakesink\n");
    return EXIT_FAILURE;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(GstElement) pipeline = gst_parse_launchv((const gchar**)argv + 1, &error);
  if (error == NULL && !GST_IS_PIPELINE(pipeline)) {
    g_printerr("ERROR: a pipeline needs a source and a sink\n");
    return EXIT_FAILURE;
  }
  if (error != NULL || !play_to_the_end(pipeline, &error)) {
    g_printerr("ERROR: %s\n", error->message);
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
