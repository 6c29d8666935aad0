test(
  'launches',
  executable(
    'cufilters-launches',
    files('../markdown.cpp', 'main.cpp'),
    dependencies: dry_runtime_dep,
    override_options: unoptimised,
  ),
  suite: 'cpu',
)
