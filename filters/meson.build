# Each filter's file, with the struct in it. It has a header here, a definition with its cases in
# tests/filters, and rows in bench/filters.
filters = {
  'bilateral': 'BilateralSettings',
  'blur': 'BlurSettings',
  'box_blur': 'BoxBlurSettings',
  'canny': 'CannySettings',
  'clahe': 'ClaheSettings',
  'convolve': 'ConvolveSettings',
  'denoise': 'DenoiseSettings',
  'enhance': 'EnhanceSettings',
  'gray': 'GraySettings',
  'laplacian': 'LaplacianSettings',
  'levels': 'LevelsSettings',
  'lines': 'LinesSettings',
  'median': 'MedianSettings',
  'redact': 'RedactSettings',
  'sharpen': 'SharpenSettings',
  'sobel': 'SobelSettings',
  'threshold': 'ThresholdSettings',
}

filter_includes = []
filter_types = []
foreach file, type : filters
  filter_includes += f'#include "filters/@file@.h"'
  filter_types += type
endforeach
configure_file(
  input: 'list.h.in',
  output: 'list.h',
  configuration: {
    'applications': 'APPLY(' + ') APPLY('.join(filter_types) + ')',
    'includes': '\n'.join(filter_includes),
    'types': ', '.join(filter_types),
  },
)

filters_dep = declare_dependency(
  dependencies: core_dep,
  link_with: static_library(
    'filters',
    files(
      'common/colormap.cpp',
      'common/colour.cpp',
      'common/components.cpp',
      'common/detector.cpp',
      'common/gaussian.cpp',
      'common/property.cpp',
      'common/regions.cpp',
      'common/weighted_mean.cpp',
      'denoise.cpp',
      'list.cpp',
    ),
    dependencies: core_dep,
    kwargs: plugin_part,
  ),
)
