# Only Clang has libFuzzer. `scripts/check fuzz` makes a build in which these run.
has_libfuzzer = '-fsanitize=fuzzer-no-link' in get_option('cpp_args')

foreach reader : ['kernel_text', 'region_text']
  # Every build compiles the properties, so that they keep step with the readers.
  properties = static_library(
    reader + '_properties',
    reader + '_fuzzer.cpp',
    dependencies: core_dep,
  )
  if not has_libfuzzer
    continue
  endif
  fuzzer = executable(
    reader + '_fuzzer',
    link_whole: properties,
    link_args: '-fsanitize=fuzzer',
    dependencies: core_dep,
  )
  # The inputs that a run finds go to the first folder, so that the seeds stay as they are.
  corpus = custom_target(output: reader + '_corpus', command: ['mkdir', '-p', '@OUTPUT@'])
  test(
    'fuzz-' + reader.replace('_', '-'),
    fuzzer,
    args: [
      '-dict=' + meson.current_source_dir() / 'words.dict',
      '-max_len=1024',
      '-runs=30000',
      '-seed=1',
      '-timeout=60',
      corpus.full_path(),
      meson.current_source_dir() / 'seeds' / reader,
    ],
    depends: corpus,
    suite: 'fuzz',
    timeout: 0,
  )
endforeach
