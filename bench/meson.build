bench_sources = files(
  'checks.cpp',
  'cpu_bench.cpp',
  'inputs.cpp',
  'main.cpp',
  'opencv.cpp',
  'options.cpp',
  'rows.cpp',
  'table.cpp',
)
bench_sources += configure_file(
  input: 'opencv_script.h.in',
  output: 'opencv_script.h',
  configuration: {'script': import('fs').read('opencv_peer.py')},
)
bench_dependencies = [reference_dep, cpu_dep, hwy_dep, dependency('glib-2.0')]

if nvcc.found()
  bench_sources += files('gpu_bench.cpp', 'gpu_timer.cpp')
  bench_sources += custom_target(
    input: 'copy_kernel.cu',
    output: 'copy_kernel.o',
    depfile: 'copy_kernel.d',
    command: nvcc_command,
  )
  bench_dependencies += cuda_dep

  npp_wanted = get_option('npp_root') != ''
  npp_root = npp_wanted ? get_option('npp_root') : toolkit_root
  npp_library_dirs = [npp_root / 'lib64', npp_root / 'lib']
  npp_filters = cxx.find_library('nppif', dirs: npp_library_dirs, required: npp_wanted)
  if npp_filters.found()
    bench_sources += files('npp_peer.cpp')
    bench_dependencies += declare_dependency(
      compile_args: npp_wanted ? ['-isystem' + npp_root / 'include'] : [],
      dependencies: [npp_filters, cxx.find_library('nppc', dirs: npp_library_dirs)],
    )
  else
    bench_sources += files('npp_absent.cpp')
  endif
else
  bench_sources += files('gpu_absent.cpp')
endif

executable('cufilters-bench', bench_sources, dependencies: bench_dependencies)
