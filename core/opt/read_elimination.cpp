// Load elimination for raw memory, which has no names for its parts. So it has one chain of versions, and a read asks
// each write on the way back whether that can have reached it.

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "core/opt/aliases.h"
#include "core/opt/known_bytes.h"
#include "core/opt/loop_nest.h"
#include "core/opt/passes.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

class ReadEliminator {
 public:
  ReadEliminator(ssa::Function& function, const LoopNest* nest, Context& context)
      : function_(function),
        nest_(nest),
        context_(context),
        dominators_(nest != nullptr ? nest->dominators : ssa::Dominators(function)),
        aliases_(function, context),
        replacements_(function) {
    if (nest != nullptr) loopWriters_ = nest->findRawWriters(context);
  }

  bool run() {
    for (const BlockId block : function_.blocks.ids()) {
      enter(block);
      for (const ValueId value : function_.blocks[block].code) visit(value, block);
      atExit_.add(current_);
    }
    replacements_.apply();
    return hasRemoved_;
  }

 private:
  /// How far back a read looks, and the most that are listed where paths meet.
  static constexpr size_t kMostWriters = 32;

  enum class RawVersion : uint32_t {};
  static constexpr RawVersion kOnEntry{0};

  /// What leads from one version to the next: one instruction, or all that may run before paths meet.
  struct Change {
    std::optional<std::vector<ValueId>> writers;  // none if anything may have changed
    RawVersion before{};
    bool isCertain = false;  // its one writer has run
  };

  struct KnownRead {
    ValueId value;
    BlockId block;
  };

  void enter(BlockId block) {
    const ssa::BlockList& predecessors = function_.blocks[block].predecessors;
    if (predecessors.size() < 2) {
      current_ = predecessors.empty() ? changes_.add({}) : atExit_[predecessors[0]];
      return;
    }
    Change change = {std::vector<ValueId>(), atExit_[dominators_.parentOf(block)]};
    for (const BlockId from : predecessors) {
      if (from < block) {
        gatherSince(atExit_[from], change);
      } else {
        gather(dominators_.dominates(block, from) ? loopWriters_[nest_->loops.loopOf(block)] : std::nullopt, change);
      }
    }
    current_ = change.writers && change.writers->empty() ? change.before : changes_.add(std::move(change));
  }

  // The chain from a block passes the end of each that dominates it.
  void gatherSince(RawVersion version, Change& change) const {
    for (; version != change.before && change.writers; version = changes_[version].before)
      gather(changes_[version].writers, change);
  }

  static void gather(const std::optional<std::vector<ValueId>>& writers, Change& change) {
    if (!change.writers || !writers || change.writers->size() + writers->size() > kMostWriters)
      return change.writers.reset();
    change.writers->insert(change.writers->end(), writers->begin(), writers->end());
  }

  void visit(ValueId value, BlockId block) {
    replacements_.resolveOperandsOf(value);
    if (writesRawMemory(value, function_, context_)) current_ = changes_.add({std::vector{value}, current_, true});
    const Op op = function_.opOf(value);
    if (op != Op::Read && op != Op::Write) return;
    const RawRange range = aliases_.rangeOf(value);
    const RawVersion version = op == Op::Read && aliases_.isConstant(range) ? kOnEntry : current_;
    if (op == Op::Read && replace(value, range, version, block)) {
      context_.remark(function_.origins[value].line, "load removed: its value is known");
      hasRemoved_ = true;
    } else {
      known_[{version, range, function_.typeMovedBy(value)}] = {op == Op::Read ? value : function_.operand(value, 1),
                                                                block};
    }
  }

  /// Says whether it could.
  bool replace(ValueId read, const RawRange& range, RawVersion version, BlockId block) {
    for (size_t passed = 0; passed <= kMostWriters;) {
      const auto found = known_.find({version, range, function_.typeOf(read)});
      if (found != known_.end() && dominators_.dominates(found->second.block, block)) {
        replacements_.replace(read, found->second.value);
        return true;
      }
      const Change& change = changes_[version];
      if (!change.writers) break;
      if (const std::optional<ValueId> writer = aliases_.findWriter(*change.writers, range))
        return change.isCertain && replaceByFilling(read, range, *writer);
      passed += change.writers->size();
      version = change.before;
    }
    return false;
  }

  bool replaceByFilling(ValueId read, const RawRange& range, ValueId writer) {
    const ssa::Instruction& instruction = function_.values[writer];
    uint8_t byte = 0;
    if (instruction.op == Op::Slot) {
      const bool startsUnset = function_.variables[instruction.frameVariable()].slot.startsUnset;
      if (startsUnset || range.base != writer || !aliases_.isAlwaysMapped(range)) return false;
    } else {
      if (instruction.op != Op::Fill || !function_.isConstant(function_.operand(writer, 1))) return false;
      const RawRange filled = aliases_.rangeOf(writer);
      const bool isCovered = filled.size != RawRange::kUnknownSize && range.size <= filled.size &&
                             range.offset - filled.offset <= filled.size - range.size;
      if (!range.movesWith(filled) || !isCovered) return false;
      byte = static_cast<uint8_t>(function_.bitsOf(function_.operand(writer, 1)));
    }
    replaceByBits(read, repeatedByte(byte, function_.typeOf(read)), function_, replacements_);
    return true;
  }

  ssa::Function& function_;
  const LoopNest* nest_;
  Context& context_;
  ssa::Dominators dominators_;
  Aliases aliases_;
  ssa::Replacements replacements_;
  IdMap<LoopId, std::optional<std::vector<ValueId>>> loopWriters_;
  IdMap<RawVersion, Change> changes_;
  IdMap<BlockId, RawVersion> atExit_;
  RawVersion current_{};
  std::map<std::tuple<RawVersion, RawRange, Type>, KnownRead> known_;
  bool hasRemoved_ = false;
};

}  // namespace

bool eliminateReads(ssa::Function& function, Context& context) {
  bool reads = false;
  function.forEachInstruction([&](BlockId, ValueId value) { reads = reads || function.opOf(value) == Op::Read; });
  if (!reads) return false;
  const std::optional<LoopNest> nest = LoopNest::of(function);
  return ReadEliminator(function, nest ? &*nest : nullptr, context).run();
}

}  // namespace spillway::opt
