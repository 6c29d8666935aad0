# Each file of ops, with the structs in it. It has a header in core/ops, and kernels in cpu/ops and
# cuda/ops.
ops = {
  'bilateral': ['Bilateral'],
  'box': ['Box'],
  'canny': ['ThinEdges', 'FollowEdges'],
  'clahe': ['CountTiles', 'FitTileCurves', 'Equalize', 'AddChange'],
  'coarse_blur': ['CoarseBlur'],
  'compose': ['Compose'],
  'convolve': ['Convolve'],
  'copy': ['Copy', 'Fill'],
  'enhance': ['EdgeMap', 'EdgeBlend'],
  'fixed_blur': ['FixedBlur'],
  'gray': ['Gray'],
  'laplacian': ['Laplacian'],
  'levels': ['FitLevels', 'Stretch'],
  'lines': ['Lines'],
  'motion': ['TrackMotion', 'RefineMotion', 'ChooseMotion', 'Warp'],
  'noise': ['SampleNoise', 'FitNoise'],
  'rank': ['Rank'],
  'redact': ['Redact'],
  'region_blend': ['RegionBlend'],
  'repack': ['Unpack', 'Pack'],
  'repeats': ['DetectChange', 'RestoreIfUnchanged'],
  'separable': ['Separable', 'Sharpen'],
  'sobel': ['Sobel'],
  'soft_regions': ['RegionWeights', 'WeightedBlend'],
  'threshold': ['OtsuLevel', 'Threshold', 'AdaptiveThreshold'],
  'tile_filters': ['MergeTiles', 'ShrinkTiles'],
  'weighted_mean': ['Premultiply', 'Unpremultiply', 'WideBlur'],
  'working_planes': ['Widen', 'ToOpponent', 'FromOpponent', 'Halve'],
}

op_includes = []
op_types = []
foreach file, types : ops
  op_includes += f'#include "core/ops/@file@.h"'
  op_types += types
endforeach
configure_file(
  input: 'ops/op.h.in',
  output: 'op.h',
  configuration: {'includes': '\n'.join(op_includes), 'types': ', '.join(op_types)},
)

core_dep = declare_dependency(
  include_directories: root_include,
  link_with: static_library(
    'core',
    files(
      'plan/confinement.cpp',
      'plan/executor.cpp',
      'plan/frame_plan.cpp',
      'plan/planner.cpp',
      'plan/region_tables.cpp',
      'plan/repacking.cpp',
      'plan/schedule.cpp',
      'regions/box_tracks.cpp',
      'regions/mask.cpp',
      'regions/placement_watch.cpp',
      'regions/region_list.cpp',
      'regions/region_settings.cpp',
      'text/kernel_text.cpp',
      'text/label_text.cpp',
      'text/region_text.cpp',
      'text/typed_text.cpp',
    ),
    include_directories: root_include,
    kwargs: plugin_part,
  ),
)
