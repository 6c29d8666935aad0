# Only this folder, the element tests and the benchmark see GStreamer's headers.
gstreamer_version = '>= 1.22'
gstreamer_core_dep = dependency('gstreamer-1.0', version: gstreamer_version, include_type: 'system')
gstreamer_dep = declare_dependency(
  dependencies: [
    gstreamer_core_dep,
    dependency('gstreamer-base-1.0', version: gstreamer_version, include_type: 'system'),
    dependency('gstreamer-video-1.0', version: gstreamer_version, include_type: 'system'),
  ],
)

gstreamer_gl_dep = dependency(
  'gstreamer-gl-1.0',
  version: gstreamer_version,
  include_type: 'system',
  required: get_option('gl'),
)
gl_sources = files('memory/gl/absent_gl.cpp')
if gstreamer_gl_dep.found()
  gl_sources = files('memory/gl/gl_memory.cpp', 'memory/gl/sharing.cpp', 'memory/gl/textures.cpp')
endif

gstreamer_analytics_dep = dependency(
  'gstreamer-analytics-1.0',
  include_type: 'system',
  required: get_option('analytics'),
)
analytics_sources = files(
  gstreamer_analytics_dep.found() ? 'regions/analytics.cpp' : 'regions/absent_analytics.cpp',
)
reads_masks = gstreamer_analytics_dep.found() and gstreamer_analytics_dep.version().version_compare('>= 1.26')
analytics_sources += files(reads_masks ? 'regions/segments.cpp' : 'regions/absent_segments.cpp')

# Everything but the GPU, so that the tests can link a simulated one.
elements_dep = declare_dependency(
  dependencies: [filters_dep, cpu_dep, gstreamer_dep],
  link_whole: static_library(
    'elements',
    files(
      'element/element.cpp',
      'element/element_state.cpp',
      'element/param_specs.cpp',
      'element/transform_methods.cpp',
      'gpu/fenced_stream.cpp',
      'gpu/stopwatch.cpp',
      'memory/cuda/cuda_memory.cpp',
      'memory/memories.cpp',
      'memory/nvmm/nvmm_memory.cpp',
      'memory/nvmm/objects.cpp',
      'memory/nvmm/surfaces.cpp',
      'memory/system/frame_pool.cpp',
      'memory/system/memory_store.cpp',
      'memory/system/mirror_memory.cpp',
      'memory/system/mirrored_buffer.cpp',
      'memory/system/staging.cpp',
      'memory/system/system_memory.cpp',
      'negotiation/allocation.cpp',
      'negotiation/caps.cpp',
      'negotiation/conversion.cpp',
      'negotiation/neighbours.cpp',
      'negotiation/overlays.cpp',
      'negotiation/size_limit.cpp',
      'plugin.cpp',
      'regions/detection_reader.cpp',
      'regions/label_filter.cpp',
      'regions/mask_reader.cpp',
      'regions/region_finder.cpp',
      'regions/roi_metas.cpp',
      'stream/filter_stream.cpp',
      'stream/gpu_processor.cpp',
      'stream/processor.cpp',
      'stream/settings.cpp',
      'stream/shared_settings.cpp',
      'stream/sources.cpp',
      'support/context_search.cpp',
      'support/errors.cpp',
      'video/host_frame.cpp',
      'video/spare_row.cpp',
      'video/video_buffer.cpp',
      'video/video_format.cpp',
    ),
    gl_sources,
    analytics_sources,
    cpp_args: [
      '-DPACKAGE="@0@"'.format(meson.project_name()),
      '-DVERSION="@0@"'.format(meson.project_version()),
    ],
    dependencies: [filters_dep, cpu_dep, gstreamer_dep, gstreamer_gl_dep, gstreamer_analytics_dep],
    kwargs: plugin_part,
  ),
)

gpu_sources = files('gpu/absent_gpu.cpp')
gpu_deps = []
if nvcc.found()
  gstreamer_cuda_dep = dependency(
    'gstreamer-cuda-1.0',
    version: gstreamer_version,
    include_type: 'system',
    required: get_option('cuda'),
  )
  if gstreamer_cuda_dep.found()
    gpu_sources = files('gpu/cuda_gpu.cpp', 'gpu/cuda_interop.cpp', 'gpu/process_context.cpp')
    gpu_deps = [cuda_dep, gstreamer_cuda_dep]
  else
    warning('Building without CUDA: gstreamer-cuda-1.0, from gst-plugins-bad, is missing')
  endif
endif

# Only DeepStream's headers are needed here. Its libraries are opened at run time.
deepstream_args = ['-isystem' + get_option('deepstream_root') / 'sources' / 'includes']
with_deepstream = cxx.has_header(
  'nvbufsurface.h',
  args: deepstream_args,
  required: get_option('deepstream').require(
    gpu_deps.length() > 0,
    error_message: 'NVMM needs the CUDA back end',
  ),
)
deepstream_dep = declare_dependency(compile_args: with_deepstream ? deepstream_args : [])
gpu_sources += files(with_deepstream ? 'memory/nvmm/sdk.cpp' : 'memory/nvmm/absent_sdk.cpp')

# GStreamer loads libunwind. In a process that loaded libstdc++ before it, as Python does with
# OpenCV, an exception would start in one unwinder and resume in the other, and crash.
own_unwinder = ['-static-libgcc', '-static-libstdc++']
if get_option('b_sanitize') != 'none'
  own_unwinder = [] # sanitizers must see the calls into libstdc++
elif not cxx.links('int main() { throw 1; }', args: own_unwinder, name: 'static libstdc++')
  warning('Without a static libstdc++, an error can crash a program that loads GStreamer late')
  own_unwinder = []
endif

plugin_dir = get_option('prefix') / get_option('libdir') / 'gstreamer-1.0'
if get_option('install_for') == 'user'
  data_home = run_command('sh', '-c', 'printf %s "${XDG_DATA_HOME:-$HOME/.local/share}"', check: true)
  plugin_dir = data_home.stdout() / 'gstreamer-1.0' / 'plugins'
endif

shared_wanted = not meson.is_subproject() or get_option('default_library') != 'static'
whole_plugin = {
  'sources': gpu_sources,
  'cpp_args': '-DGST_USE_UNSTABLE_API',
  'dependencies': [elements_dep, gpu_deps, deepstream_dep],
}
plugin = shared_library(
  'gstcufilters',
  kwargs: whole_plugin,
  gnu_symbol_visibility: 'hidden',
  override_options: plugin_part['override_options'],
  link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'exports.map', own_unwinder],
  link_depends: 'exports.map',
  build_by_default: shared_wanted,
  install: shared_wanted,
  install_dir: plugin_dir,
)

if meson.is_subproject()
  static_plugin = static_library(
    'gstcufilters',
    kwargs: plugin_part + whole_plugin,
    build_by_default: false,
  )
  # The application gets none of our include paths: gst/ and core/ could hide its own.
  gstcufilters_dep = declare_dependency(link_with: static_plugin, dependencies: gstreamer_core_dep)
  meson.override_dependency('gstcufilters', gstcufilters_dep)
elif get_option('install_for') == 'system' and get_option('prefix') == '/usr/local'
  # A distribution's GStreamer does not search Meson's default prefix, so its folder gets a link.
  searched_dir = gstreamer_core_dep.get_variable('pluginsdir', default_value: plugin_dir)
  if searched_dir != plugin_dir and not meson.is_cross_build()
    installed_plugin = plugin_dir / import('fs').name(plugin.full_path())
    meson.add_install_script('link_plugin.sh', installed_plugin, searched_dir)
  endif
endif

summary('CUDA back end', gpu_deps.length() > 0, bool_yn: true)
summary('OpenGL textures', gstreamer_gl_dep.found(), bool_yn: true)
summary('DeepStream (NVMM)', with_deepstream, bool_yn: true)
summary('GstAnalytics boxes', gstreamer_analytics_dep.found(), bool_yn: true)
summary('GstAnalytics masks', reads_masks, bool_yn: true)
if shared_wanted
  summary('Installs into', plugin_dir)
endif
