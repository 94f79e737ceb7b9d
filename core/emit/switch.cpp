#include "core/emit/switch.h"

#include <span>
#include <utility>
#include <vector>

#include "core/base/bits.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::mem;
using amd64::reg;
using lir::BlockId;
using lir::KeyRun;

// The table holds distances from itself, so the code works at any address.
void emitJumpTable(Emitter& e, const Exits& exits, const KeyRun& run, const Operand& index, Label beyond) {
  const Operand table = e.argument(1);
  const Operand target = e.argument(2);
  std::vector<Label> targets;
  for (const BlockId block : run.targets) targets.push_back(exits.labelOf(block));

  e.emit(Mnemonic::Cmp, {index, imm(static_cast<int64_t>(targets.size()))});
  e.jumpIf(Condition::Ae, beyond);
  const amd64::Address address = e.jumpTable(std::move(targets));
  const uint32_t lookUp = e.instructionCount();
  e.emit(Mnemonic::Lea, {table, mem(address, 8)});
  e.emit(Mnemonic::Movsxd, {target, mem({table.reg, index.reg, 4}, 4)});
  e.emit(Mnemonic::Add, {target, table});
  e.noteJumpTable({lookUp, e.instructionCount(), static_cast<uint32_t>(address.displacement), run});
  e.emit(Mnemonic::Jmp, {target});
}

/// Halves the runs until few are left, and tries those in turn.
class SearchEmitter {
 public:
  SearchEmitter(Emitter& emitter, const Exits& exits) : e_(emitter), exits_(exits), number_(emitter.argument(0)) {}

  void run(std::span<const KeyRun> runs) {
    while (true) {
      while (runs.size() > lir::kMostRunsInTurn) runs = halve(runs);
      tryInTurn(runs);
      if (upperHalves_.empty()) return;
      e_.bind(upperHalves_.back().first);
      runs = upperHalves_.back().second;
      upperHalves_.pop_back();
    }
  }

 private:
  /// Goes on with the lower half. The comparison also settles a single key in the middle.
  std::span<const KeyRun> halve(std::span<const KeyRun> runs) {
    const size_t half = runs.size() / 2;
    const KeyRun& middle = runs[half];
    upperHalves_.emplace_back(e_.newLabel(), runs.subspan(middle.hasTable() ? half : half + 1));
    compareWith(middle.first);
    if (!middle.hasTable()) e_.jumpIf(Condition::E, exits_.labelOf(middle.targets[0]));
    e_.jumpIf(middle.hasTable() ? Condition::Ge : Condition::G, upperHalves_.back().first);
    return runs.first(half);
  }

  void tryInTurn(std::span<const KeyRun> runs) {
    const Label otherwise = exits_.labelOf(exits_.otherwise);
    for (const KeyRun& run : runs) {
      const bool isLast = &run == &runs.back();
      if (run.hasTable()) {
        const Label beyond = isLast ? otherwise : e_.newLabel();
        emitJumpTable(e_, exits_, run, distanceFrom(run.first), beyond);
        if (isLast) return;
        e_.bind(beyond);
        continue;
      }
      compareWith(run.first);
      if (isLast && upperHalves_.empty()) return exits_.branch(Condition::E, run.targets[0], exits_.otherwise);
      e_.jumpIf(Condition::E, exits_.labelOf(run.targets[0]));
    }
    e_.jump(otherwise);
  }

  void compareWith(int64_t key) {
    if (fits<int32_t>(key)) return emitCompare(e_, number_, imm(key));
    e_.emit(Mnemonic::Mov, {e_.argument(2), imm(key)});
    e_.emit(Mnemonic::Cmp, {number_, e_.argument(2)});
  }

  // Read as unsigned, a number below the key is too large, so one comparison does for both ends of the table.
  Operand distanceFrom(int64_t key) {
    const Operand distance = reg(e_.argument(2).reg, number_.size);
    const int64_t addend = signExtend(0 - static_cast<uint64_t>(key), 8U * number_.size);
    if (addend == 0) {
      e_.emit(Mnemonic::Mov, {distance, number_});
    } else if (fits<int32_t>(addend)) {
      e_.emit(Mnemonic::Lea, {distance, mem({.base = number_.reg, .displacement = static_cast<int32_t>(addend)}, 8)});
    } else {
      e_.emit(Mnemonic::Mov, {distance, imm(addend)});
      e_.emit(Mnemonic::Add, {distance, number_});
    }
    return distance;
  }

  Emitter& e_;
  const Exits& exits_;
  Operand number_;
  std::vector<std::pair<Label, std::span<const KeyRun>>> upperHalves_;
};

}  // namespace

void emitSwitch(Emitter& emitter, const Exits& exits) {
  const std::vector<BlockId>& cases = emitter.function.jumpTables[emitter.instruction().target];
  if (cases.size() >= lir::kLeastJumpTable)
    return emitJumpTable(emitter, exits, {0, cases}, emitter.argument(0), exits.labelOf(exits.otherwise));
  for (size_t i = 0; i < cases.size(); ++i) {
    if (cases[i] == exits.otherwise) continue;
    emitCompare(emitter, emitter.argument(0), imm(static_cast<int64_t>(i)));
    if (i + 1 == cases.size()) return exits.branch(Condition::E, cases[i], exits.otherwise);
    emitter.jumpIf(Condition::E, exits.labelOf(cases[i]));
  }
  exits.goTo(exits.otherwise);
}

void emitSearch(Emitter& emitter, const Exits& exits) {
  SearchEmitter(emitter, exits).run(emitter.function.searches[emitter.instruction().target]);
}

}  // namespace spillway::emit
