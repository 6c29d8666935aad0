// SPDX-License-Identifier: LGPL-2.1-or-later
#include "core/plan/schedule.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <variant>

#include "core/frame/integers.h"

namespace cufilters {
namespace {

std::size_t bytes_of(const Resource& resource) {
  return static_cast<std::size_t>(stride_of(resource.format)) * resource.format.height;
}

std::vector<ResourceId> operands_of(const Step& step) {
  std::vector<ResourceId> operands = step.inputs;
  operands.insert(operands.end(), step.outputs.begin(), step.outputs.end());
  return operands;
}

void choose_streams(Schedule& schedule) {
  const Plan& plan = schedule.plan;
  std::vector<std::optional<bool>> written_aside(plan.resources.size());
  // Copies alone are not worth a second stream.
  bool may_fork = !plan.changed_planes.empty();
  for (std::size_t index = 0; index < plan.steps.size() && may_fork; ++index) {
    const Step& step = plan.steps[index];
    const auto follows = [&](bool aside) {
      return std::ranges::any_of(operands_of(step),
                                 [&](ResourceId id) { return written_aside[id] == aside; });
    };
    Schedule::Slot& slot = schedule.slots[index];
    slot.aside = index > 0 && !follows(false);
    slot.joins = follows(false) && follows(true);
    may_fork = !slot.joins;
    for (const ResourceId id : step.outputs) written_aside[id] = slot.aside;
  }
}

/// Works back from the output, which is used whole unless a step masks it.
void find_margins(Schedule& schedule) {
  const Plan& plan = schedule.plan;
  std::vector<int> used_margins;
  for (const Resource& resource : plan.resources) {
    const bool is_local =
        resource.lifetime == Lifetime::frame && resource.extent == Extent::picture;
    used_margins.push_back(is_local ? 0 : kWholeFrame);
  }
  for (std::size_t index = plan.steps.size(); index-- > 0;) {
    const Step& step = plan.steps[index];
    const Needs needs = std::visit([](const auto& op) { return op.needs(); }, step.op);
    int& margin = schedule.slots[index].margin = 0;
    for (const ResourceId id : step.outputs) margin = std::max(margin, used_margins[id]);

    // A window that wraps reads the far side of the frame. A chroma pixel may be two of luma.
    const int reach =
        needs.reach > 0 && plan.border == Border::wrap ? kWholeFrame : 2 * needs.reach;
    const int read = std::min(margin + reach, kWholeFrame);
    for (const ResourceId id : step.inputs) used_margins[id] = std::max(used_margins[id], read);
    if (!needs.in_place) continue;
    for (const ResourceId id : step.outputs) used_margins[id] = needs.masks ? 0 : read;
  }
}

/// A resource takes the place of one that is no longer read, if the same stream had that.
void place_frame_resources(Schedule& schedule) {
  struct Block {
    std::size_t offset;
    std::size_t bytes;
    std::size_t last_step;
  };
  const Plan& plan = schedule.plan;
  std::vector<std::size_t> last_steps(plan.resources.size());
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    for (const ResourceId id : operands_of(plan.steps[index])) last_steps[id] = index;
  }

  std::vector<Block> blocks;
  std::vector<bool> placed(plan.resources.size());
  for (std::size_t index = 0; index < plan.steps.size(); ++index) {
    for (const ResourceId id : plan.steps[index].outputs) {
      if (plan.resources[id].lifetime != Lifetime::frame || placed[id]) continue;
      const std::size_t bytes = bytes_of(plan.resources[id]);
      auto block = std::ranges::find_if(blocks, [&](const Block& used) {
        return used.last_step < index && used.bytes >= bytes &&
               schedule.slots[used.last_step].aside == schedule.slots[index].aside;
      });
      if (block == blocks.end()) {
        block = blocks.insert(block, {schedule.frame_bytes, bytes, 0});
        schedule.frame_bytes += bytes;
      }
      block->last_step = last_steps[id];
      schedule.offsets[id] = block->offset;
      placed[id] = true;
    }
  }
}

void place_other_resources(Schedule& schedule) {
  for (std::size_t id = 0; id < schedule.offsets.size(); ++id) {
    const Resource& resource = schedule.plan.resources[id];
    if (resource.lifetime == Lifetime::sum) {
      schedule.offsets[id] = schedule.sum_bytes;
      schedule.sum_bytes += bytes_of(resource);
    } else if (resource.lifetime == Lifetime::reading) {
      schedule.offsets[id] = schedule.reading_bytes;
      schedule.reading_bytes += sizeof(float);
    } else if (resource.lifetime == Lifetime::next) {
      schedule.offsets[id] = schedule.offsets[id - 1] = schedule.kept_bytes;
      schedule.kept_bytes += bytes_of(resource);
      schedule.kept_formats.push_back(resource.format);
    }
  }
}

}  // namespace

Schedule::Schedule(Plan planned) : plan(std::move(planned)), offsets(plan.resources.size()) {
  for (const Step& step : plan.steps) {
    const auto is_past = [&](ResourceId id) {
      return plan.resources[id].lifetime == Lifetime::previous;
    };
    slots.push_back({.reads_history = std::ranges::any_of(step.inputs, is_past)});
  }
  choose_streams(*this);
  find_margins(*this);
  place_frame_resources(*this);
  place_other_resources(*this);
}

bool Schedule::has(Lifetime lifetime) const {
  return std::ranges::find(plan.resources, lifetime, &Resource::lifetime) != plan.resources.end();
}

bool Schedule::uses_rectangles() const {
  return has(Lifetime::rectangles) ||
         std::ranges::any_of(slots, [](const Slot& slot) { return slot.margin < kWholeFrame; });
}

int stride_of(const PlaneFormat& format) {
  return round_up(format.row_bytes(), kResourceAlignment);
}

}  // namespace cufilters
