# Kernels are custom targets: before 1.12, Meson's own CUDA support misses header changes and links
# the shared runtime.
fs = import('fs')

# nvcc names the toolkit that it belongs to, which may be far from a link or wrapper on PATH.
toolkit_root = fs.parent(fs.parent(nvcc.full_path()))
foreach line : run_command(nvcc, '--dryrun', '-E', 'runtime/probe.cu', check: true).stderr().split('\n')
  if line.startswith('#$ TOP=')
    toolkit_root = line.substring(7)
  endif
endforeach
toolkit_args = []
if fs.exists(toolkit_root / 'include' / 'cuda_runtime_api.h') and toolkit_root != '/usr'
  toolkit_args += ['-isystem', toolkit_root / 'include']
endif
toolkit_library_dirs = [toolkit_root / 'lib64', toolkit_root / 'lib']

cudart_dep = declare_dependency(
  compile_args: toolkit_args,
  dependencies: [
    cxx.find_library('cudart_static', dirs: toolkit_library_dirs, static: true),
    cxx.find_library('dl'),
    cxx.find_library('rt'),
    dependency('threads'),
  ],
)

architectures = get_option('gpu_architectures')
if architectures.length() == 0
  # Code for 80 serves 86 and 89 too, but CUDA does not promise that on a Jetson, such as Orin's 87.
  architectures = ['75', '80', '87', '90', '90-ptx']
  if run_command(nvcc, '--list-gpu-code', check: true).stdout().contains('sm_120')
    architectures += '120'
  endif
endif

nvcc_args = [
  '-std=c++20',
  '-O3',
  '-ccbin', cxx.cmd_array()[-1],
  '--fmad=false', # the CPU back end does not fuse either
  '--expt-relaxed-constexpr', # kernels share core/'s constexpr functions
  '-Xfatbin=-compress-all',
  '-Xcompiler=-fPIC,-fvisibility=hidden,-Wall,-Wextra',
]
foreach architecture : architectures
  number = architecture.split('-')[0]
  kind = architecture.endswith('-ptx') ? 'compute' : 'sm'
  nvcc_args += f'-gencode=arch=compute_@number@,code=@kind@_@number@'
endforeach
if get_option('werror')
  nvcc_args += ['-Werror', 'all-warnings', '-Xcompiler=-Werror']
endif
if get_option('debug')
  nvcc_args += ['-g', '-lineinfo']
endif
# Meson puts ccache before the other compilers by itself. Its usual mode would preprocess for only
# one architecture, and miss a change to another's code. With a relative include path it serves a
# build in another place too, and without the locale it serves debhelper's, which sets its own.
ccache = find_program('ccache', required: false)
cached = ccache.found() ? ['env', 'CCACHE_DEPEND=1', 'CCACHE_SLOPPINESS=locale', ccache] : []
source_from_build = run_command(
  'realpath', '--relative-to', meson.global_build_root(), meson.project_source_root(),
  check: true,
).stdout().strip()
nvcc_args += '-I' + source_from_build
nvcc_command = [cached, nvcc, nvcc_args, '-MD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@']

kernel_files = [
  'ops/box/banded_box',
  'ops/box/running_box',
  'ops/rank/bit_plane_rank',
  'ops/rank/majority_median',
  'ops/rank/median_network',
  'ops/rank/rank_sweep',
  'runtime/probe',
  'runtime/small_upload',
]
foreach file : ops.keys()
  kernel_files += 'ops' / file
endforeach

kernels = []
foreach file : kernel_files
  kernels += custom_target(
    input: file + '.cu',
    output: '@BASENAME@.o',
    depfile: '@BASENAME@.d',
    command: nvcc_command,
  )
endforeach

cuda_dep = declare_dependency(
  dependencies: [core_dep, cudart_dep],
  link_with: static_library(
    'cuda_backend',
    files(
      'runtime/backend.cpp',
      'runtime/device.cpp',
      'runtime/handles.cpp',
      'runtime/requirements.cpp',
      'runtime/context.cpp',
      'runtime/uploader.cpp',
    ),
    kernels,
    dependencies: [core_dep, cudart_dep],
    kwargs: plugin_part,
  ),
)
