#include "core/locate/schedule.h"

#include <utility>

namespace spillway::locate {

Schedule::Schedule(const lir::Function& function)
    : function_(function),
      starts_(function.trails.points.size(), kNone),
      lastInstructions_(function.trails.points.size(), kNone) {
  for (const lir::BlockId block : function.blocks.ids()) {
    const size_t first = steps_.size();
    for (const PointId point : function.trails.pointsOf[block]) {
      starts_[point] = static_cast<uint32_t>(steps_.size());
      steps_.push_back({point, false});
      steps_.push_back({point, true});
    }
    stepsOf_.add(Slice::since(first, steps_));
    findLastInstructions(block);
  }
}

// A label and a jump only borrow the point that is next to them.
void Schedule::findLastInstructions(lir::BlockId block) {
  enter(block);
  const Slice instructions = function_.blocks[block].instructions;
  for (uint32_t index = instructions.first; index < instructions.end(); ++index) {
    const lir::Opcode opcode = function_.instructions[index].opcode;
    const Cue cue = function_.trails.cues[index];
    if (opcode != lir::Opcode::Label && opcode != lir::Opcode::Jump && cue.turn == Turn::Own && isInBlock(cue.point))
      lastInstructions_[cue.point] = index;
  }
}

void Schedule::enter(lir::BlockId block) {
  first_ = stepsOf_[block].first;
  next_ = first_;
  end_ = stepsOf_[block].end();
}

// Code that is out of turn may overwrite what a waiting point reads, so those do not wait for it.
Schedule::Steps Schedule::before(Cue cue) {
  if (cue.turn == Turn::Own) return isInBlock(cue.point) ? advanceTo(starts_[cue.point] + 1) : Steps();
  uint32_t step = next_;
  while (step < end_ && lastInstructions_[steps_[step].point] == kNone) ++step;
  return advanceTo(step);
}

Schedule::Steps Schedule::after(uint32_t instruction) {
  const PointId point = function_.trails.cues[instruction].point;
  return lastInstructions_[point] == instruction ? endOf(point) : Steps();
}

Schedule::Steps Schedule::endOf(PointId point) {
  return isInBlock(point) && next_ == starts_[point] + 1 ? advanceTo(next_ + 1) : Steps();
}

Schedule::Steps Schedule::advanceTo(uint32_t step) {
  if (step <= next_) return {};
  const uint32_t first = std::exchange(next_, step);
  return Steps(steps_).subspan(first, step - first);
}

}  // namespace spillway::locate
