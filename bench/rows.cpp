// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/rows.h"

#include <algorithm>
#include <map>

#include "tests/filters/filter.h"

namespace cufilters::bench {
namespace {

template <typename Item>
void add(std::vector<Item>& all, const std::vector<Item>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

template <typename... Filters>
struct AllRows {
  AllRows() {
    for (const Rows& own : {rows_of<Filters>()...}) {
      add(rows.gpu, own.gpu);
      add(rows.cpu, own.cpu);
      add(rows.scaling, own.scaling);
      add(rows.faces, own.faces);
      add(rows.sweeps, own.sweeps);
    }
    for (const char* format : {"NV12", "P010_10LE", "RGB", "RGBA"}) {
      for (const test::FilterCases& filter : test::all_filters()) {
        Row row{filter.name + " defaults",
                format,
                filter.typical.front(),
                {Target::Kind::gray_per_byte, 1.25}};
        // As its own rows are timed.
        const bool on_footage = std::ranges::any_of(rows.gpu, [&](const Row& own) {
          return own.scene == Scene::footage && own.settings.index() == row.settings.index();
        });
        if (on_footage) row.scene = Scene::footage;
        rows.gpu.push_back(row);
      }
    }
  }

  Rows rows;
};

}  // namespace

const Rows& all_rows() {
  static const EverySettings<AllRows> all;
  return all.rows;
}

Row on_scene(Row row, Scene scene, std::optional<double> ratio) {
  const std::map<Scene, const char*> names{
      {Scene::flat, "flat"}, {Scene::noise, "noise"}, {Scene::winding_edge, "winding edge"}};
  row.filter.append(", ").append(names.at(scene)).append(",");
  row.scene = scene;
  row.target = {Target::Kind::baseline, ratio};
  row.baseline = {"the usual picture", row.settings};
  return row;
}

std::vector<Row> with_flat_and_noise(const std::vector<Row>& rows) {
  std::vector<Row> all;
  for (const Row& row : rows) {
    add(all, {row, on_scene(row, Scene::flat, 1.5), on_scene(row, Scene::noise, std::nullopt)});
  }
  return all;
}

std::vector<Sweep::Stop> stops_at(const std::vector<int>& larger_radii, Row (*row_at)(int radius)) {
  constexpr int kLargestQuickRadius = 15;
  std::vector<int> radii{1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 12,
                         15, 16, 23, 31, 32, 47, 63, 64, 95, 127};
  radii.insert(radii.end(), larger_radii.begin(), larger_radii.end());
  std::vector<Sweep::Stop> stops;
  for (const int radius : radii) {
    stops.push_back({radius, row_at(radius)});
    stops.back().row.quick_by_definition = radius <= kLargestQuickRadius;
  }
  return stops;
}

NppRoutes routes_at(int radius, NppRoute whole_window, NppRoute two_passes) {
  return radius <= 16 ? NppRoutes{whole_window, two_passes} : NppRoutes{two_passes};
}

}  // namespace cufilters::bench
