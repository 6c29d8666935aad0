# Cases name only the settings that differ from the defaults.
test_args = cxx.get_supported_arguments('-Wno-missing-field-initializers')

# Most of a test file's time in the compiler goes to headers, so several are compiled as one. Their
# private names must differ. The cases only steer: to optimise them would cost more than it saves.
joined = ['unity=on', 'unity_size=12']
unoptimised = joined + 'optimization=0'

# A sanitizer is there for the product. Under one, the definitions would take most of the time.
reference_args = test_args
if get_option('b_sanitize') != 'none'
  reference_args += ['-fno-sanitize=all', '-O2']
endif

if nvcc.found()
  gpu_source = files('support/gpu_cuda.cpp')
  gpu_dep = cuda_dep
else
  gpu_source = files('support/gpu_absent.cpp')
  gpu_dep = core_dep
endif

reference_sources = files(
  'filters/filter.cpp',
  'reference/colormap.cpp',
  'reference/denoise/motion.cpp',
  'reference/denoise/noise.cpp',
  'reference/denoise/tiles.cpp',
  'reference/detector.cpp',
  'reference/expectation.cpp',
  'reference/laplacian.cpp',
  'reference/levels.cpp',
  'reference/linear.cpp',
  'reference/luma.cpp',
  'reference/redaction.cpp',
  'reference/reference.cpp',
  'reference/regions.cpp',
  'reference/weighted_mean.cpp',
  'support/footage.cpp',
  'support/histograms.cpp',
  'support/packing.cpp',
  'support/patterns.cpp',
  'support/picture.cpp',
  'support/runner.cpp',
  'support/settings.cpp',
  'support/video_format.cpp',
)
foreach file : filters.keys()
  reference_sources += files(f'filters/@file@.cpp')
endforeach

# Pictures and definitions. They need no test framework, so the benchmark can use them too.
reference_dep = declare_dependency(
  compile_args: test_args,
  dependencies: filters_dep,
  link_with: static_library(
    'reference',
    reference_sources,
    gpu_source,
    cpp_args: reference_args,
    dependencies: gpu_dep,
    override_options: joined,
    build_by_default: false,
  ),
)

if nvcc.found()
  subdir('dry')
endif

gtest_dep = dependency('gtest', required: get_option('tests').disable_auto_if(meson.is_subproject()))
if not gtest_dep.found()
  subdir_done()
endif
gtest_main_dep = dependency('gtest', main: true)

test_support_dep = declare_dependency(
  dependencies: [reference_dep, gtest_dep],
  link_with: static_library(
    'test_support',
    files('support/gpu_or_skip.cpp'),
    dependencies: [reference_dep, gtest_dep],
  ),
)

test(
  'core',
  executable(
    'core-tests',
    files(
      'core/box_tracks_test.cpp',
      'core/kernel_text_test.cpp',
      'core/label_text_test.cpp',
      'core/region_text_test.cpp',
    ),
    dependencies: [core_dep, gtest_main_dep],
    override_options: unoptimised,
  ),
  protocol: 'gtest',
  suite: ['cpu', 'core'],
  timeout: 120,
)

backend_tests = executable(
  'backend-tests',
  files(
    'backend/canny_test.cpp',
    'backend/clahe_test.cpp',
    'backend/convolve_test.cpp',
    'backend/cpu_test.cpp',
    'backend/denoise_test.cpp',
    'backend/detectors_test.cpp',
    'backend/enhance_history_test.cpp',
    'backend/every_filter_test.cpp',
    'backend/executor_test.cpp',
    'backend/known_answers_test.cpp',
    'backend/large_windows_test.cpp',
    'backend/levels_test.cpp',
    'backend/panel.cpp',
    'backend/property_test.cpp',
    'backend/redact_test.cpp',
    'backend/regions_test.cpp',
    'backend/soft_regions_test.cpp',
    'backend/threshold_test.cpp',
  ),
  nvcc.found() ? files('backend/side_stream_test.cpp') : [],
  dependencies: [test_support_dep, gtest_main_dep, cpu_dep, hwy_dep, gpu_dep],
  override_options: unoptimised,
)
foreach hardware, filter : {'cpu': '-*cuda*', 'cuda': '*cuda*'}
  test(
    'backend-' + hardware,
    backend_tests,
    args: '--gtest_filter=' + filter,
    protocol: 'gtest',
    priority: 1, # the longest goes first
    suite: [hardware, 'backend'],
    timeout: 1800,
  )
endforeach

if nvcc.found()
  test(
    'dry-runtime',
    executable(
      'dry-runtime-tests',
      files('dry/promises_test.cpp'),
      dependencies: [dry_runtime_dep, gtest_main_dep],
      override_options: unoptimised,
    ),
    protocol: 'gtest',
    suite: ['cpu', 'backend'],
    timeout: 600,
  )
endif

subdir('element')
subdir('fuzz')
subdir('scripts')
subdir('soak')
