core_dep = declare_dependency(
  include_directories: root_include,
  link_with: static_library(
    'core',
    files(
      'backend.cpp',
      'colormap.cpp',
      'filters/convolve.cpp',
      'filters/detectors.cpp',
      'filters/enhance.cpp',
      'filters/gray.cpp',
      'filters/smoothing.cpp',
      'gaussian.cpp',
      'kernel_text.cpp',
      'planner.cpp',
      'region_settings.cpp',
      'region_text.cpp',
      'typed_text.cpp',
    ),
    include_directories: root_include,
    kwargs: plugin_part,
  ),
)
