# Cases name only the settings that differ from the defaults.
test_args = cxx.get_supported_arguments('-Wno-missing-field-initializers')

# A sanitizer is there for the product. Under one, the definitions would take most of the tests'
# time, and the optimising of the cases most of the build's.
reference_args = test_args
case_options = []
if get_option('b_sanitize') != 'none'
  reference_args += ['-fno-sanitize=all', '-O2']
  case_options += 'optimization=0'
endif

if nvcc.found()
  gpu_source = files('support/gpu_cuda.cpp')
  gpu_dep = cuda_dep
else
  gpu_source = files('support/gpu_absent.cpp')
  gpu_dep = core_dep
endif

# Pictures and definitions. They need no test framework, so the benchmark can use them too.
reference_dep = declare_dependency(
  compile_args: test_args,
  dependencies: core_dep,
  link_with: static_library(
    'reference',
    files(
      'reference/blur.cpp',
      'reference/box_blur.cpp',
      'reference/brewer.cpp',
      'reference/convolve.cpp',
      'reference/detector.cpp',
      'reference/enhance.cpp',
      'reference/expectation.cpp',
      'reference/gray.cpp',
      'reference/laplacian.cpp',
      'reference/linear.cpp',
      'reference/lines.cpp',
      'reference/luma.cpp',
      'reference/median.cpp',
      'reference/reference.cpp',
      'reference/regions.cpp',
      'reference/sharpen.cpp',
      'reference/sobel.cpp',
      'support/packing.cpp',
      'support/patterns.cpp',
      'support/picture.cpp',
      'support/runner.cpp',
      'support/settings.cpp',
      'support/video_format.cpp',
    ),
    gpu_source,
    cpp_args: reference_args,
    dependencies: gpu_dep,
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
    files('core/kernel_text_test.cpp', 'core/label_text_test.cpp', 'core/region_text_test.cpp'),
    dependencies: [core_dep, gtest_main_dep],
    override_options: case_options,
  ),
  protocol: 'gtest',
  suite: ['cpu', 'core'],
)

filter_cases_dep = declare_dependency(
  link_with: static_library(
    'filter_cases',
    files('backend/filter_cases.cpp'),
    dependencies: reference_dep,
    override_options: case_options,
  ),
)

backend_tests = executable(
  'backend-tests',
  files(
    'backend/convolve_test.cpp',
    'backend/cpu_test.cpp',
    'backend/detectors_test.cpp',
    'backend/enhance_history_test.cpp',
    'backend/every_filter_test.cpp',
    'backend/known_answers_test.cpp',
    'backend/large_windows_test.cpp',
    'backend/panel.cpp',
    'backend/property_test.cpp',
    'backend/regions_test.cpp',
  ),
  nvcc.found() ? files('backend/side_stream_test.cpp') : [],
  dependencies: [filter_cases_dep, test_support_dep, gtest_main_dep, cpu_dep, hwy_dep, gpu_dep],
  override_options: case_options,
)
foreach hardware, filter : {'cpu': '-*cuda*', 'cuda': '*cuda*'}
  test(
    'backend-' + hardware,
    backend_tests,
    args: '--gtest_filter=' + filter,
    protocol: 'gtest',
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
      dependencies: [filter_cases_dep, dry_runtime_dep, gtest_main_dep],
      override_options: ['optimization=0'],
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
