element_test_deps = [test_support_dep, gstreamer_dep]
foreach library : ['app', 'check', 'controller']
  element_test_deps += dependency(
    'gstreamer-@0@-1.0'.format(library),
    version: gstreamer_version,
    include_type: 'system',
  )
endforeach

gl_cases = []
if gstreamer_gl_dep.found()
  gl_cases = files('gl_test.cpp', 'support/textures.cpp')
  element_test_deps += gstreamer_gl_dep
endif

analytics_cases = files(
  gstreamer_analytics_dep.found() ? 'analytics_test.cpp' : 'absent_analytics_test.cpp',
)
if reads_masks
  analytics_cases += files('segments_test.cpp')
endif
element_test_deps += gstreamer_analytics_dep

element_support_dep = declare_dependency(
  dependencies: element_test_deps,
  link_whole: static_library(
    'element_support',
    files(
      'support/bin.cpp',
      'support/buffers.cpp',
      'support/checks.cpp',
      'support/harness.cpp',
      'support/heap_count.cpp',
      'support/main.cpp',
      'support/pipeline.cpp',
    ),
    get_option('b_sanitize').contains('address') ? files('support/leaks_of_others.cpp') : [],
    get_option('b_sanitize') == 'thread' ? files('support/glib_ordering.cpp') : [],
    dependencies: element_test_deps,
    override_options: unoptimised,
  ),
)

# The tests that element_tests and simulated_gpu_tests both run, each on its own hardware.
element_cases_dep = declare_dependency(
  dependencies: element_support_dep,
  link_whole: static_library(
    'element_cases',
    files(
      'application_test.cpp',
      'colormap_test.cpp',
      'convolve_test.cpp',
      'denoise_test.cpp',
      'detections_test.cpp',
      'gpu_chain_test.cpp',
      'gray_test.cpp',
      'hiding_test.cpp',
      'layout_test.cpp',
      'levels_test.cpp',
      'lifecycle_test.cpp',
      'live_control_test.cpp',
      'memory_test.cpp',
      'overlay_test.cpp',
      'pace_test.cpp',
      'packed_formats_test.cpp',
      'passthrough_test.cpp',
      'regions_test.cpp',
      'results_test.cpp',
      'stop_test.cpp',
      'stream_test.cpp',
      'unpack_test.cpp',
    ),
    analytics_cases,
    gl_cases,
    dependencies: element_test_deps,
    override_options: unoptimised,
  ),
)

cuda_cases = []
cuda_test_dep = []
if gpu_deps.length() > 0
  cuda_cases = files('application_cuda_test.cpp', 'context_test.cpp')
  cuda_test_dep = declare_dependency(compile_args: '-DGST_USE_UNSTABLE_API', dependencies: gpu_deps)
endif

if with_deepstream
  cuda_cases += files(
    'deepstream/converters_test.cpp',
    'deepstream/nvmm_test.cpp',
    'deepstream/real_batches.cpp',
  )
endif

foreach list : ['released_caps.txt', 'released_elements.txt']
  configure_file(input: list, output: list, copy: true)
endforeach
interface_cases = static_library(
  'interface_cases',
  'interface_test.cpp',
  cpp_args: [
    '-DBUILT_WITH_CUDA=@0@'.format(gpu_deps.length() > 0),
    '-DBUILT_WITH_GL=@0@'.format(gstreamer_gl_dep.found()),
  ],
  dependencies: element_test_deps,
  override_options: unoptimised,
)

element_tests = executable(
  'element_tests',
  files('nvcodec_test.cpp', 'support/real_program.cpp'),
  cuda_cases,
  link_whole: interface_cases,
  dependencies: [element_cases_dep, cuda_test_dep, deepstream_dep],
  override_options: unoptimised,
)

# A program apart, since it needs encoders and decoders.
media_tests = executable(
  'media_tests',
  files('media_test.cpp', 'support/media_folder.cpp', 'support/real_program.cpp'),
  dependencies: element_support_dep,
  override_options: unoptimised,
)

# A locale with a decimal comma, which few machines have installed.
test_locales = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  test_locales += custom_target(
    output: 'de_DE.UTF-8',
    command: [localedef, '--inputfile=de_DE', '--charmap=UTF-8', '@OUTPUT@'],
    build_by_default: true,
  )
endif

programs = {'element': element_tests, 'media': media_tests}
mock_driver = []
if gpu_deps.length() > 0
  mock_driver = shared_module(
    'mock_driver',
    'support/mock_driver.cpp',
    link_args: '-Wl,-soname,libcuda.so.1',
  )
  programs += {
    'fault': executable(
      'fault_tests',
      files('driver_fault_test.cpp', 'support/real_program.cpp'),
      dependencies: [element_support_dep, cuda_test_dep],
      override_options: unoptimised,
    ),
  }
endif

foreach kind, program : programs
  foreach hardware, filter : {'cpu': '-*cuda*', 'cuda': '*cuda*'}
    name = '@0@-@1@'.format(kind, hardware)
    test(
      name,
      program,
      args: '--gtest_filter=' + filter,
      depends: [plugin, test_locales, mock_driver],
      env: {
        'GST_PLUGIN_PATH': meson.project_build_root() / 'gst',
        # In GStreamer 1.22 this decoder logs warnings on some files, with or without a filter.
        'GST_PLUGIN_FEATURE_RANK': 'nvvp9dec:0,nvvp9sldec:0',
        'GST_REGISTRY': meson.current_build_dir() / 'registry-@0@.bin'.format(name),
        'LOCPATH': meson.current_build_dir(),
      },
      is_parallel: name != 'fault-cuda', # it takes all of the GPU's memory
      protocol: 'gtest',
      suite: [hardware, 'element'],
      timeout: 600,
    )
  endforeach
endforeach

simulated_gpu_tests = executable(
  'simulated_gpu_tests',
  files(
    'deepstream/nvmm_test.cpp',
    'simulated_fault_test.cpp',
    'simulated_gpu_test.cpp',
    'simulation/deepstream.cpp',
    'simulation/device.cpp',
    'simulation/gpu.cpp',
    'simulation/program.cpp',
    'simulation/simulation.cpp',
  ),
  dependencies: [element_cases_dep, elements_dep],
  override_options: unoptimised,
)
foreach order, filter : {'lazy': '-*reversed*', 'reversed': '*reversed*'}
  test(
    'element-simulated-' + order,
    simulated_gpu_tests,
    args: '--gtest_filter=' + filter,
    env: {
      'GST_PLUGIN_PATH': '', # the plugin is linked in
      'GST_REGISTRY': meson.current_build_dir() / f'registry-@order@.bin',
      'LOCPATH': meson.current_build_dir(),
    },
    depends: test_locales,
    protocol: 'gtest',
    suite: ['simulated', order, 'element'],
    timeout: 600,
  )
endforeach
