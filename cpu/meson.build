hwy_dep = dependency('libhwy', version: '>= 1.0.3', include_type: 'system')
cpu_dependencies = [core_dep, hwy_dep, dependency('glib-2.0'), dependency('threads')]

cpu_dep = declare_dependency(
  dependencies: core_dep,
  link_with: static_library(
    'cpu',
    files(
      'backend.cpp',
      'cores.cpp',
      'team.cpp',
    ),
    dependencies: cpu_dependencies,
    gnu_symbol_visibility: 'hidden',
  ),
)
