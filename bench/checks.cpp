// SPDX-License-Identifier: LGPL-2.1-or-later
#include "bench/checks.h"

#include <stdexcept>

#include "bench/faces.h"
#include "cpu/runtime/backend.h"
#include "tests/reference/reference.h"
#include "tests/support/patterns.h"

namespace cufilters::bench {
namespace {

test::Bytes filter(const Row& row, const Input& input, test::Runner& runner) {
  const test::FrameLayout layout = output_layout(row, input);
  test::PackedFrame output{layout, test::Bytes(layout.size)};
  MovingBoxes boxes(row, input.info);
  runner.filtering().plan = test::plan_for(row.settings, input.info, boxes.use());
  runner.filtering().regions = boxes.next();
  runner.filtering().history.forget();
  runner.run(input.frame, output, Scan::progressive);
  return output.bytes;
}

test::Picture picture_of(const test::Bytes& output, const Row& row, const Input& input) {
  return test::unpack(output, test::output_of(row.settings, input.info), output_layout(row, input));
}

}  // namespace

test::Bytes filter_on_cpu(const Row& row, const Input& input) {
  return filter(row, input, *test::make_host_runner(cpu::make_backend(0)));
}

void check_against_definition(const Row& row, test::Runner& runner) {
  const test::VideoInfo info(row.format, 160, 48);
  const test::Picture picture = test::smooth(info);
  const test::FrameLayout layout = test::make_layout(info);
  const Row unconfined{row.filter, row.format, row.settings, row.target};
  const Input input{info, {layout, test::pack(picture, layout)}};
  const test::Bytes output = filter(unconfined, input, runner);
  if (const test::Fault fault = test::first_violation(
          picture_of(output, row, input), test::Reference().next(row.settings, picture))) {
    throw std::runtime_error(*fault);
  }
}

void check_against_cpu(const Row& row, const Input& input, const test::Bytes& output) {
  const test::Bytes expected = filter_on_cpu(row, input);
  if (output == expected) return;
  const test::Fault fault =
      test::first_difference(picture_of(output, row, input), picture_of(expected, row, input));
  throw std::runtime_error(fault.value_or("unused bits are set, not clear") + " as on the CPU");
}

}  // namespace cufilters::bench
