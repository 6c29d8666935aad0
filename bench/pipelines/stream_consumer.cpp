// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/pipelines/stream_consumer.h"

#include <gst/cuda/gstcudabufferpool.h>
#include <gst/cuda/gstcudautils.h>

#include "gst/support/refs.h"

namespace cufilters::bench {
namespace {

using gst::Ref;

GstPadProbeReturn offer_pool([[maybe_unused]] GstPad* pad, [[maybe_unused]] GstPadProbeInfo* probe,
                             gpointer /*data*/) {
#if GST_CHECK_VERSION(1, 24, 0)
  GstQuery* query = gst_pad_probe_info_get_query(probe);
  if (GST_QUERY_TYPE(query) != GST_QUERY_ALLOCATION) return GST_PAD_PROBE_OK;
  const Ref<GstQuery> search(gst_query_new_context(GST_CUDA_CONTEXT_TYPE));
  if (gst_pad_peer_query(pad, search.get()) == FALSE) g_error("no element offers a CUDA context");
  GstContext* answer = nullptr;
  gst_query_parse_context(search.get(), &answer);
  GstCudaContext* found = nullptr;
  gst_cuda_handle_set_context(GST_PAD_PARENT(pad), answer, -1, &found);
  if (found == nullptr) g_error("the offered CUDA context is empty");
  const Ref<GstCudaContext> context(found);
  const Ref<GstBufferPool> pool(gst_cuda_buffer_pool_new(found));

  GstCaps* caps = nullptr;
  gst_query_parse_allocation(query, &caps, nullptr);
  GstVideoInfo info;
  gst_video_info_from_caps(&info, caps);
  GstStructure* config = gst_buffer_pool_get_config(pool.get());
  gst_buffer_pool_config_set_params(config, caps, info.size, 0, 0);
  GstCudaStream* stream = gst_cuda_stream_new(found);
  gst_buffer_pool_config_set_cuda_stream(config, stream);
  gst_clear_cuda_stream(&stream);
  gst_buffer_pool_set_config(pool.get(), config);
  gst_query_add_allocation_pool(query, pool.get(), info.size, 0, 0);
  gst_query_add_allocation_meta(query, GST_VIDEO_META_API_TYPE, nullptr);
  return GST_PAD_PROBE_HANDLED;
#else
  return GST_PAD_PROBE_OK;
#endif
}

}  // namespace

void ask_for_cuda_stream(GstPad* sink_pad) {
  gst_pad_add_probe(sink_pad, GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM, offer_pool, nullptr, nullptr);
}

}  // namespace cufilters::bench
