#include "core/locate/chronicler.h"

#include <map>
#include <span>

#include "core/locate/flow.h"
#include "core/locate/journal.h"
#include "core/locate/stop_writer.h"
#include "core/locate/tracker.h"

namespace spillway::locate {
namespace {

using emit::Part;

/// Goes through the machine instructions in order, from what is known at the start of each block.
class Chronicler {
 public:
  Chronicler(const Compiled& compiled, object::Locations& table)
      : function_(compiled.function),
        trails_(function_.trails),
        allocation_(compiled.allocation),
        code_(compiled.code),
        table_(table),
        tracker_(compiled, table.chronicle),
        known_(tracker_.known),
        schedule_(function_),
        entries_(findEntries(compiled, tracker_, schedule_)),
        journal_(trails_, known_, table.chronicle),
        stops_(compiled, tracker_, journal_, table) {
    for (size_t i = code_.inlineCount; i < code_.provenance.size(); ++i)
      beforeOutOfLine_.try_emplace(code_.provenance[i].instruction);
  }

  void run() {
    for (const lir::BlockId block : function_.blocks.ids()) walk(block);
    while (at_.next < code_.provenance.size()) walkOutOfLine();
    journal_.finish();
    stops_.finish();
  }

 private:
  const emit::Provenance& origin() const { return code_.provenance[at_.next]; }

  bool isAt(uint32_t index, Part part) const {
    return at_.hasCodeLeft() && origin().instruction == index && origin().part == part;
  }

  void walk(lir::BlockId block) {
    const Slice instructions = function_.blocks[block].instructions;
    while (at_.end < code_.inlineCount && code_.provenance[at_.end].instruction < instructions.end()) ++at_.end;
    at_.block = block;
    known_.restore(entries_[block]);
    schedule_.enter(block);
    while (at_.hasCodeLeft() && origin().purpose == emit::Purpose::AlignLoop) step();
    for (uint32_t index = instructions.first; index < instructions.end(); ++index) {
      walkMoves(index, Part::MovesBefore);
      walkBody(index);
      walkMoves(index, Part::MovesAfter);
    }
    pass(schedule_.rest());
    journal_.endBlock();
  }

  void walkMoves(uint32_t index, Part part) {
    const std::span<const regalloc::Move> moves = allocation_.moves[emit::gapOf(index, part)];
    for (uint32_t made = 0; made < moves.size(); ++made) {
      const Cue cue = origin().cue;
      approach(cue);
      while (isAt(index, part) && origin().movesMade == made) step();
      tracker_.make(moves[made]);
      if (moves[made].from.isConstant()) adoptConstant(moves[made], cue);
    }
  }

  /// A constant is in no place in particular. But one that is loaded for a phi is its variable's, from then on.
  void adoptConstant(const regalloc::Move& move, Cue cue) {
    const LocalId local = trails_.madeFor[move.vreg];
    if (local == kNo<LocalId>) return;
    pass(schedule_.endOf(cue.point));
    const PlaceId place = Knowledge::placeOf(move.to);
    if (known_[local] != known_[place]) return;
    known_.set(local, tracker_.values.add({move.kind, function_.vregs[move.vreg].isReference}));
    known_.set(place, known_[local]);
  }

  void walkBody(uint32_t index) {
    const lir::Instruction& instruction = function_.instructions[index];
    approach(trails_.cues[index]);
    const auto stub = beforeOutOfLine_.find(index);
    for (; isAt(index, Part::Body); step()) {
      // An instruction's code only overwrites, so what holds before its last part holds at any jump out of it.
      if (stub != beforeOutOfLine_.end()) stub->second = known_.save();
    }
    if (instruction.writesMemory()) journal_.forgetMemory();
    tracker_.clobber(index);
    tracker_.define(index);
    noteLiterals(instruction);
    pass(schedule_.after(index));
  }

  /// A vector's literal and a fixed address may outlive their registers, since an instruction can do without those.
  void noteLiterals(const lir::Instruction& instruction) {
    for (const lir::Operand& operand : function_.operandsOf(instruction)) {
      if (operand.access == lir::Access::Use) continue;
      if (const auto* literal = trails_.meaningOf<TrailConstant>(operand.vreg))
        journal_.noteForGood(known_[operand.vreg], {.is = object::Location::Is::Constant, .bits = literal->bits});
      if (const auto* address = trails_.meaningOf<lir::FixedAddress>(operand.vreg))
        journal_.noteForGood(known_[operand.vreg], locationOf(*address));
    }
  }

  void walkOutOfLine() {
    const uint32_t index = origin().instruction;
    known_.restore(beforeOutOfLine_[index]);
    while (at_.next < code_.provenance.size() && origin().instruction == index) {
      const Cue cue = origin().cue;
      // A check that has been hoisted traps before the source has come to it.
      if (cue.turn != Turn::Own) stops_.preview(cue.point);
      step();
    }
  }

  /// Before a move or a LIR instruction. Even one without code may change what is known.
  void approach(Cue cue) {
    pass(schedule_.before(cue));
    stops_.noteCodeOf(cue.point, at_);
  }

  /// Over an instruction.
  void step() {
    object::Instruction& instruction = table_.instructions[at_.next];
    instruction.before = journal_.mark(at_.next);
    overwrite();
    instruction.during = origin().isCall ? lookDuringCall() : instruction.before;
    ++at_.next;
  }

  // A move's own effect follows its last instruction. Only the store of a wide constant has two.
  void overwrite() {
    if (origin().part != Part::Body) {
      if (origin().to.isSlot()) known_.set(Knowledge::placeOf(origin().to), ValueId::Unknown);
      return;
    }
    for (const Reg reg : origin().written) known_.set(Knowledge::placeOf(reg), ValueId::Unknown);
    if (origin().clearsUpperHalves) forgetWideVectors();
    if (origin().purpose == emit::Purpose::ReplaceArguments) forgetArguments();
  }

  void forgetArguments() {
    journal_.forgetMemory();
    for (const lir::SlotId slot : function_.slots.ids()) {
      if (function_.slots[slot].role == SlotRole::Argument) known_.set(Knowledge::placeOf(slot), ValueId::Unknown);
    }
    // The copy whose address a parameter has arrived as may lie among them too.
    for (size_t i = 0; i < trails_.parameters.size(); ++i) {
      if (function_.call.arguments[i].isByAddress) known_.set(trails_.parameters[i].local, ValueId::Unknown);
    }
  }

  void forgetWideVectors() {
    for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) {
      const PlaceId place = Knowledge::placeOf(reg);
      if (sizeOf(tracker_.values[known_[place]].kind) > sizeOf(Kind::V128Byte)) known_.set(place, ValueId::Unknown);
    }
  }

  object::Moment lookDuringCall() {
    if (function_.instructions[origin().instruction].callsFunction()) journal_.forgetMemory();
    tracker_.clobber(origin().instruction);
    return journal_.mark(at_.next);
  }

  void pass(Schedule::Steps steps) {
    for (const Step step : steps) {
      tracker_.pass(step);
      if (step.isEnd) {
        noteMergedValues(step.point);
      } else {
        stops_.notePoint(step.point, at_);
      }
    }
  }

  void noteMergedValues(PointId point) {
    using Is = object::Location::Is;
    for (const lir::Binding& binding : trails_.points[point].writes.of(trails_.bindings)) {
      const lir::MergedLoad* merged = trails_.mergedAt(point, binding.value);
      if (merged == nullptr || known_[binding.value] == ValueId::Unknown) continue;
      const ValueId base = tracker_.valueOf(merged->base);
      const ValueId index = tracker_.valueOf(merged->index);
      if (merged->base != kNo<lir::VReg> && base == ValueId::Unknown) continue;
      if (merged->index != kNo<lir::VReg> && index == ValueId::Unknown) continue;
      const bool isLoad = trails_.meaningOf<lir::MergedLoad>(binding.value) != nullptr;
      journal_.noteMerged(known_[binding.value], {.is = isLoad ? Is::Memory : Is::Address,
                                                  .scale = merged->scale,
                                                  .slot = publicIdOf(merged->array),
                                                  .base = base,
                                                  .index = index,
                                                  .indexType = merged->indexType,
                                                  .displacement = merged->displacement});
    }
  }

  const lir::Function& function_;
  const lir::Trails& trails_;
  const regalloc::Allocation& allocation_;
  const emit::Code& code_;
  object::Locations& table_;
  Tracker tracker_;
  Knowledge& known_;
  Schedule schedule_;
  IdMap<lir::BlockId, Knowledge::Version> entries_;
  Journal journal_;
  StopWriter stops_;
  std::map<uint32_t, Knowledge::Version> beforeOutOfLine_;  // by LIR instruction
  Cursor at_;
};

}  // namespace

void writeChronicle(const Compiled& compiled, object::Locations& table) { Chronicler(compiled, table).run(); }

}  // namespace spillway::locate
