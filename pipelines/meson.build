# An application needs only GStreamer's libraries; the plugin is found when it runs.
live_blur = executable(
  'live-blur',
  'live_blur.cpp',
  dependencies: dependency('gstreamer-app-1.0', version: gstreamer_version, include_type: 'system'),
  build_by_default: false,
)
