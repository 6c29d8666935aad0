project(
  'gst-cufilters',
  'cpp',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'b_ndebug=if-release', 'warning_level=2'],
)

cxx = meson.get_compiler('cpp')
root_include = include_directories('.')

# A fused multiply-add would give other bytes on each instruction set, and on the GPU.
add_project_arguments('-ffp-contract=off', language: 'cpp')

# A subproject would inherit its parent's build type, and be many times slower in a debug build.
own_options = ['b_ndebug=true', 'cpp_std=c++20', 'optimization=3', 'unity=off']
plugin_part = {
  'gnu_symbol_visibility': 'hidden',
  'override_options': meson.is_subproject() ? own_options : [],
  'pic': true,
}

nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))

subdir('core')
subdir('filters')
subdir('cpu')
if nvcc.found()
  subdir('cuda')
endif
subdir('gst')
subdir('pipelines')
subdir('tests')
if get_option('bench')
  subdir('bench')
endif
