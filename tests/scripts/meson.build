# The Python on PATH may be pyenv's or conda's, which do not see the distribution's bindings.
has_bindings = 'import gi; gi.require_version("Gst", "1.0")'
python = disabler()
foreach name : ['/usr/bin/python3', 'python3']
  candidate = find_program(name, required: false)
  if candidate.found() and run_command(candidate, '-c', has_bindings, check: false).returncode() == 0
    python = candidate
    break
  endif
endforeach
if not python.found()
  warning('Not testing the scripts: GStreamer\'s Python bindings are missing')
  subdir_done()
endif

foreach module : ['contrast_recipe', 'demo_failure', 'demo_output', 'example', 'hiding_recipe',
                  'layers', 'load_order', 'manual', 'opencv', 'photo_recipe', 'picture_files',
                  'recipe', 'rtp_recipe', 'tooling', 'valgrind', 'video_files']
  test(
    module.replace('_', '-'),
    python,
    args: [files('tap.py'), module + '_test'],
    depends: [plugin, live_blur],
    env: {
      'CUFILTERS_LIVE_BLUR': live_blur.full_path(),
      'GST_PLUGIN_PATH': meson.project_build_root() / 'gst',
      'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
      'LC_ALL': 'C.UTF-8', # the tests read messages
    },
    protocol: 'tap',
    suite: 'scripts',
    timeout: 900,
  )
endforeach
