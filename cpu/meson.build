libhwy = dependency('libhwy', version: '>= 1.0.3', include_type: 'system')

# The ops keep vectors in arrays and structs, so vectors need a fixed size. Arm uses NEON.
scalable_targets = ['HWY_SVE', 'HWY_SVE2', 'HWY_SVE_256', 'HWY_SVE2_128', 'HWY_RVV']
# These would double the build's time, and their processors also run plain AVX-512.
redundant_targets = ['HWY_AVX3_DL', 'HWY_AVX3_ZEN4', 'HWY_AVX3_SPR', 'HWY_AVX10_2']

disabled_targets = []
foreach target : scalable_targets + redundant_targets
  if cxx.has_header_symbol('hwy/detect_targets.h', target, dependencies: libhwy)
    disabled_targets += target
  endif
endforeach

hwy_dep = declare_dependency(
  dependencies: libhwy,
  compile_args: '-DHWY_DISABLED_TARGETS=(@0@)'.format('|'.join(disabled_targets)),
)

cpu_dep = declare_dependency(
  dependencies: core_dep,
  link_with: static_library(
    'cpu',
    files(
      'backend.cpp',
      'cores.cpp',
      'driver.cpp',
      'frame_copier.cpp',
      'luma.cpp',
      'ops/box.cpp',
      'ops/coarse_blur.cpp',
      'ops/compose.cpp',
      'ops/convolve.cpp',
      'ops/copy.cpp',
      'ops/enhance.cpp',
      'ops/fixed_blur.cpp',
      'ops/gray.cpp',
      'ops/laplacian.cpp',
      'ops/lines.cpp',
      'ops/rank.cpp',
      'ops/restore.cpp',
      'ops/separable.cpp',
      'ops/sharpen.cpp',
      'ops/sobel.cpp',
      'row_reader.cpp',
      'row_writer.cpp',
      'sample_run.cpp',
      'samples.cpp',
      'scratch.cpp',
      'streaming_copy.cpp',
      'team.cpp',
      'wanted_tiles.cpp',
    ),
    dependencies: [core_dep, hwy_dep, dependency('glib-2.0'), dependency('threads')],
    kwargs: plugin_part,
  ),
)
