# The ops keep vectors in arrays and structs, which rules out targets whose vectors have no fixed
# size. Arm uses NEON.
hwy_dep = declare_dependency(
  dependencies: dependency('libhwy', version: '>= 1.0.3', include_type: 'system'),
  compile_args: '-DHWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)',
)

cpu_dep = declare_dependency(
  dependencies: core_dep,
  link_with: static_library(
    'cpu',
    files(
      'backend.cpp',
      'cores.cpp',
      'driver.cpp',
      'ops/box.cpp',
      'ops/copy.cpp',
      'ops/enhance.cpp',
      'ops/fixed_blur.cpp',
      'ops/float_blur.cpp',
      'ops/rank.cpp',
      'ops/sobel.cpp',
      'ops/window_histogram.cpp',
      'row_reader.cpp',
      'row_writer.cpp',
      'samples.cpp',
      'scratch.cpp',
      'team.cpp',
    ),
    dependencies: [core_dep, hwy_dep, dependency('glib-2.0'), dependency('threads')],
    gnu_symbol_visibility: 'hidden',
  ),
)
