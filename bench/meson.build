bench_sources = files(
  'bench.cpp',
  'checks.cpp',
  'cpu_bench.cpp',
  'filter_table.cpp',
  'inputs.cpp',
  'main.cpp',
  'markdown.cpp',
  'options.cpp',
  'peers/conversation.cpp',
  'peers/script_peer.cpp',
  'plot.cpp',
  'regions.cpp',
  'rows.cpp',
  'scaling.cpp',
  'sweep.cpp',
)
foreach file : filters.keys()
  bench_sources += files(f'filters/@file@.cpp')
endforeach
script_files = []
foreach name : ['cvcuda_peer.py', 'ffmpeg_peer.py', 'opencv_peer.py', 'peer_protocol.py']
  text = import('fs').read('peers' / name)
  script_files += 'ScriptFile{"' + name + '", R"python(' + text + ')python"}'
endforeach
bench_sources += configure_file(
  input: 'peers/scripts.h.in',
  output: 'scripts.h',
  configuration: {'files': ', '.join(script_files)},
)
bench_dependencies = [reference_dep, cpu_dep, hwy_dep, dependency('glib-2.0')]

if nvcc.found()
  bench_sources += files(
    'gpu_bench.cpp',
    'gpu_timer.cpp',
    'pipelines/fed_pipeline.cpp',
    'pipelines/launch_lines.cpp',
    'pipelines/limits.cpp',
    'pipelines/live.cpp',
    'pipelines/memory_use.cpp',
    'pipelines/pipelines.cpp',
    'pipelines/program_output.cpp',
    'pipelines/stream_consumer.cpp',
    'pipelines/throughput.cpp',
    'pipelines/video_stream.cpp',
  )
  bench_sources += custom_target(
    input: 'copy_kernel.cu',
    output: 'copy_kernel.o',
    depfile: 'copy_kernel.d',
    command: nvcc_command,
  )
  bench_dependencies += [
    cuda_dep,
    gstreamer_dep,
    declare_dependency(compile_args: '-DGST_USE_UNSTABLE_API', dependencies: gpu_deps),
  ]

  npp_wanted = get_option('npp_root') != ''
  npp_root = npp_wanted ? get_option('npp_root') : toolkit_root
  npp_library_dirs = [npp_root / 'lib64', npp_root / 'lib']
  npp_filters = cxx.find_library('nppif', dirs: npp_library_dirs, required: npp_wanted)
  if npp_filters.found()
    bench_sources += files('peers/npp_peer.cpp')
    npp_libraries = [npp_filters]
    foreach name : ['nppial', 'nppitc', 'nppc']
      npp_libraries += cxx.find_library(name, dirs: npp_library_dirs)
    endforeach
    bench_dependencies += declare_dependency(
      compile_args: npp_wanted ? ['-isystem' + npp_root / 'include'] : [],
      dependencies: npp_libraries,
    )
  else
    bench_sources += files('peers/npp_absent.cpp')
  endif

  # A program apart, since in the benchmark CUDA has started already.
  executable(
    'cufilters-cameras',
    files('markdown.cpp', 'pipelines/cameras.cpp', 'pipelines/program_output.cpp'),
    dependencies: [reference_dep, gstreamer_dep],
    override_options: joined + 'optimization=1',
  )

  subdir('launches')
else
  bench_sources += files('gpu_absent.cpp')
endif

# The program only steers; what it times is in the libraries.
executable(
  'cufilters-bench',
  bench_sources,
  dependencies: bench_dependencies,
  override_options: joined + 'optimization=1',
)
