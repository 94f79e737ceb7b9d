#include "core/locate/chronicler.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/locate/approaches.h"
#include "core/locate/flow.h"
#include "core/locate/journal.h"
#include "core/locate/stopping.h"
#include "core/locate/tracker.h"

namespace spillway::locate {
namespace {

using emit::Part;

/// The function's own parameters that it never assigns.
std::vector<LocalId> findUnchangingLocals(const lir::Trails& trails) {
  IdMap<LocalId, bool> isAssigned(trails.localCount);
  for (const Point& point : trails.points) {
    for (const lir::Binding& binding : point.writes.of(trails.bindings)) {
      if (point.is != Point::Is::Entry && binding.local != kNo<LocalId>) isAssigned[binding.local] = true;
    }
  }
  std::vector<LocalId> locals;
  for (const lir::Binding& parameter : trails.parameters) {
    if (!isAssigned[parameter.local]) locals.push_back(parameter.local);
  }
  return locals;
}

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
        stopping_(findStopping(compiled)),
        approaches_(compiled),
        unchanging_(findUnchangingLocals(trails_)) {
    for (size_t i = code_.inlineCount; i < code_.provenance.size(); ++i)
      beforeOutOfLine_.try_emplace(code_.provenance[i].instruction);
  }

  void run() {
    for (const lir::BlockId block : function_.blocks.ids()) walk(block);
    while (next_ < code_.provenance.size()) walkOutOfLine();
    journal_.finish();
    sortStops();
  }

 private:
  const emit::Provenance& origin() const { return code_.provenance[next_]; }

  bool isAt(uint32_t index, Part part) const {
    return next_ < end_ && origin().instruction == index && origin().part == part;
  }

  void walk(lir::BlockId block) {
    const Slice instructions = function_.blocks[block].instructions;
    while (end_ < code_.inlineCount && code_.provenance[end_].instruction < instructions.end()) ++end_;
    block_ = block;
    known_.restore(entries_[block]);
    schedule_.enter(block);
    while (next_ < end_ && origin().purpose == emit::Purpose::AlignLoop) step();
    latest_ = kNo<PointId>;
    for (uint32_t index = instructions.first; index < instructions.end(); ++index) {
      walkMoves(index, Part::MovesBefore);
      walkBody(index);
      walkMoves(index, Part::MovesAfter);
    }
    pass(schedule_.rest());
    journal_.forgetMemory();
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

  /// A vector's literal may outlive its register, since an instruction can read it from the data.
  void noteLiterals(const lir::Instruction& instruction) {
    for (const lir::Operand& operand : function_.operandsOf(instruction)) {
      const auto* literal = trails_.meaningOf<TrailConstant>(operand.vreg);
      if (operand.access != lir::Access::Use && literal != nullptr)
        journal_.noteConstant(known_[operand.vreg], literal->bits);
    }
  }

  void walkOutOfLine() {
    const uint32_t index = origin().instruction;
    known_.restore(beforeOutOfLine_[index]);
    while (next_ < code_.provenance.size() && origin().instruction == index) {
      const Cue cue = origin().cue;
      // A check that has been hoisted traps before the source has come to it.
      if (cue.turn != Turn::Own) preview(cue.point);
      step();
    }
  }

  /// Before a move or a LIR instruction. Even one without code may change what is known.
  void approach(Cue cue) {
    pass(schedule_.before(cue));
    if (cue.point != latest_ && stopping_[cue.point] == Stopping::Ahead && next_ < end_) stopAhead(cue.point);
    latest_ = cue.point;
  }

  /// Over an instruction.
  void step() {
    object::Instruction& instruction = table_.instructions[next_];
    instruction.before = journal_.mark(next_);
    overwrite();
    instruction.during = origin().isCall ? lookDuringCall() : instruction.before;
    ++next_;
  }

  // A move's own effect follows its last instruction. Only the store of a wide constant has two.
  void overwrite() {
    if (origin().part != Part::Body) {
      if (origin().to.isSlot()) known_.set(Knowledge::placeOf(origin().to), ValueId::Unknown);
      return;
    }
    for (const Reg reg : origin().written) known_.set(Knowledge::placeOf(reg), ValueId::Unknown);
    if (origin().clearsUpperHalves) forgetWideVectors();
  }

  void forgetWideVectors() {
    for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) {
      const PlaceId place = Knowledge::placeOf(reg);
      if (sizeOf(tracker_.values[known_[place]].kind) > sizeOf(Kind::V128Byte)) known_.set(place, ValueId::Unknown);
    }
  }

  object::Moment lookDuringCall() {
    if (function_.instructions[origin().instruction].opcode == lir::Opcode::Call) journal_.forgetMemory();
    tracker_.clobber(origin().instruction);
    return journal_.mark(next_);
  }

  void pass(Schedule::Steps steps) {
    for (const Step step : steps) {
      tracker_.pass(step);
      if (step.isEnd) {
        noteMergedLoads(step.point);
      } else if (stopping_[step.point] == Stopping::InTurn) {
        stopInTurn(trails_.points[step.point].site);
      }
    }
  }

  void stopInTurn(const Site& site) {
    if (next_ < end_) return table_.stops.push_back({next_, site, journal_.mark(next_)});
    if (function_.successors[block_].size() != 1) return;
    const uint32_t following = code_.blockStarts[function_.successors[block_][0]];
    const object::Moment moment = journal_.mark(following);
    for (const lir::BlockId from : approaches_.through(block_))
      table_.stops.push_back({following, site, moment, false, publicIdOf(from)});
  }

  // Those on the way back to a loop's header were made after the header's own, and come before them in a run.
  void sortStops() {
    const auto rankOf = [&](const object::Stop& stop) {
      return std::pair(stop.instruction, stop.moment < table_.instructions[stop.instruction].before);
    };
    std::stable_sort(table_.stops.begin(), table_.stops.end(),
                     [&](const object::Stop& a, const object::Stop& b) { return rankOf(a) < rankOf(b); });
  }

  void noteMergedLoads(PointId point) {
    for (const lir::Binding& binding : trails_.points[point].writes.of(trails_.bindings)) {
      const auto* load = trails_.meaningOf<lir::MergedLoad>(binding.value);
      if (load == nullptr || load->point != point || known_[binding.value] == ValueId::Unknown) continue;
      const ValueId index = tracker_.valueOf(load->index);
      if (load->index != kNo<lir::VReg> && index == ValueId::Unknown) continue;
      journal_.noteInMemory(known_[binding.value], {.is = object::Location::Is::Memory,
                                                    .scale = load->scale,
                                                    .slot = publicIdOf(load->array),
                                                    .base = tracker_.valueOf(load->base),
                                                    .index = index,
                                                    .displacement = load->displacement});
    }
  }

  void stopAhead(PointId point) {
    preview(point);
    table_.stops.push_back({next_, trails_.points[point].site, journal_.mark(next_), true});
  }

  /// Has the next moment show only what a point is sure to find, whenever the source comes to it.
  void preview(PointId point) {
    std::map<LocalId, ValueId>& shown = table_.chronicle.previews[journal_.next()];
    for (const LocalId local : unchanging_) shown[local] = known_[local];
    for (const auto& [local, name] : trails_.points[point].reads.of(trails_.bindings))
      shown[local] = tracker_.isStackArray(local) ? known_[local] : tracker_.valueOf(name);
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
  IdMap<PointId, Stopping> stopping_;
  Approaches approaches_;
  std::vector<LocalId> unchanging_;
  std::map<uint32_t, Knowledge::Version> beforeOutOfLine_;  // by LIR instruction

  lir::BlockId block_{};
  uint32_t next_ = 0;  // the machine instruction
  uint32_t end_ = 0;   // of the present block's
  PointId latest_ = kNo<PointId>;
};

}  // namespace

void writeChronicle(const Compiled& compiled, object::Locations& table) { Chronicler(compiled, table).run(); }

}  // namespace spillway::locate
