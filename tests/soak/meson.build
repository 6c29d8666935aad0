soak = executable(
  'cufilters-soak',
  files('footprint.cpp', 'main.cpp', 'player.cpp', 'random_property.cpp'),
  files(gpu_deps.length() > 0 ? 'device_bytes_cuda.cpp' : 'device_bytes_absent.cpp'),
  dependencies: [
    reference_dep,
    cuda_test_dep,
    gstreamer_dep,
    dependency('gstreamer-app-1.0', version: gstreamer_version, include_type: 'system'),
  ],
  override_options: unoptimised,
)

soak_runs = {
  'soak': ['--frames=16000', '--restart-every=250'],
  'restarts': ['--pipelines=4', '--frames=4000', '--restart-every=5'], # 200 for each
}
foreach kind, arguments : soak_runs
  foreach hardware, choice : {'cpu': [], 'cuda': ['--cuda']}
    name = '@0@-@1@'.format(kind, hardware)
    test(
      name,
      soak,
      args: arguments + choice,
      depends: plugin,
      env: {
        'GST_PLUGIN_PATH': meson.project_build_root() / 'gst',
        'GST_REGISTRY': meson.current_build_dir() / 'registry-@0@.bin'.format(name),
      },
      is_parallel: hardware == 'cpu', # the device's memory is measured for all processes
      suite: hardware,
      timeout: 600,
    )
  endforeach
endforeach
