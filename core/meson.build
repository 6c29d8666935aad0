core_dep = declare_dependency(
  include_directories: root_include,
  link_with: static_library(
    'core',
    files('backend.cpp', 'filters.cpp', 'gaussian.cpp'),
    include_directories: root_include,
    gnu_symbol_visibility: 'hidden',
  ),
)
