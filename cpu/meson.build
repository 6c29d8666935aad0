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

cpu_sources = files(
  'rows/histogram.cpp',
  'rows/look_up.cpp',
  'rows/luma.cpp',
  'rows/row_reader.cpp',
  'rows/row_writer.cpp',
  'rows/sample_run.cpp',
  'rows/samples.cpp',
  'runtime/backend.cpp',
  'runtime/cores.cpp',
  'runtime/driver.cpp',
  'runtime/frame_copier.cpp',
  'runtime/roi_tiles.cpp',
  'runtime/scratch.cpp',
  'runtime/streaming_copy.cpp',
  'runtime/thread_pool.cpp',
)
foreach file : ops.keys()
  cpu_sources += files(f'ops/@file@.cpp')
endforeach

cpu_dep = declare_dependency(
  dependencies: core_dep,
  link_with: static_library(
    'cpu',
    cpu_sources,
    dependencies: [core_dep, hwy_dep, dependency('glib-2.0'), dependency('threads')],
    # Highway reads each file once for every instruction set.
    kwargs: plugin_part + {'override_options': plugin_part['override_options'] + 'unity=off'},
  ),
)
