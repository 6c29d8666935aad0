# A project of its own. It finds the filters' source in subprojects/gst-cufilters.
project('static-app', 'c', meson_version: '>= 1.0')

executable(
  'static-app',
  'main.c',
  dependencies: [
    dependency('gstreamer-1.0'),
    dependency('gstcufilters', fallback: 'gst-cufilters', static: true),
  ],
  install: true,
)
