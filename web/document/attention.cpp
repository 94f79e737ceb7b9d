#include "web/document/attention.h"

namespace spillway::web {

void Attention::point(const std::optional<Subject>& subject) {
  if (subject == pointed_) return;
  pointed_ = subject;
  if (!subject || subject->function != visited_) visited_.reset();
  relight();
  // Nothing scrolls back just because the pointer left.
  if (subject) ++revision_;
}

void Attention::restPointer() {
  if (!isPointingElsewhere()) return;
  visited_ = pointed_->function;
  ++revision_;
}

void Attention::select(const Subject& subject) {
  selected_ = subject;
  function_ = subject.function;
  visited_.reset();
  const Relatives relatives = Relatives::of(subject, listing_);
  if (!relatives.instructions.empty()) instruction_ = {function_, *relatives.instructions.begin()};
  if (instruction_.function != function_) instruction_ = {function_, 0};
  relight();
  ++revision_;
}

void Attention::selectLine(Line line) {
  if (const std::optional<FunctionId> function = listing_.functionOn(line)) {
    return select({Subject::Is::Line, *function, line.number()});
  }
  selected_.reset();
  relight();
}

void Attention::reset() {
  hovered_.reset();
  pointed_.reset();
  visited_.reset();
  selected_.reset();
  if (indexOf(function_) >= listing_.functionCount()) function_ = {};
  if (!listing_.holds(instruction_)) instruction_ = {function_, 0};
  relight();
}

void Attention::selectOpening() {
  if (listing_.empty()) return;
  const inspect::FunctionReport& first = listing_[FunctionId{}];
  for (uint32_t index = 0; index < first.instructions.size(); ++index) {
    const inspect::InstructionReport& instruction = first.instructions[index];
    const bool touchesSpill = instruction.slot && first.frame.slots[*instruction.slot].role == SlotRole::Spill;
    if (touchesSpill && !instruction.note.empty()) return select({Subject::Is::Instruction, {}, index});
  }
  select({Subject::Is::Instruction, {}, 0});
}

InstructionRef Attention::explainedInstruction() const {
  if (pointed_ && pointed_->is == Subject::Is::Instruction) return {pointed_->function, pointed_->index};
  return instruction_;
}

void Attention::relight() { lit_ = subject() ? Relatives::of(*subject(), listing_) : Relatives(); }

}  // namespace spillway::web
