#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <vector>

#include "core/opt/counted_loop.h"
#include "core/opt/memory_set.h"
#include "core/opt/passes.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::LoopId;
using ssa::ValueId;

// How far back a load looks, past stores that are known to be elsewhere.
constexpr int kMostStoresPassed = 16;

/// One state of the places that have one bit. Every write makes a new one.
enum class Version : uint32_t {};

using Versions = std::array<Version, kMemoryBits>;

struct Address {
  Place place;
  ValueId object;
  ValueId index;
  Type type;

  auto operator<=>(const Address&) const = default;
};

bool isTracked(Op op) {
  return (isLoad(op) || isStore(op)) && op != Op::Len && op != Op::Locked && op != Op::LoadLocal &&
         op != Op::StoreLocal && !usesRawMemory(op);
}

Address addressOf(ValueId access, const ssa::Function& function, const program::Program& program) {
  const Op op = function.opOf(access);
  const std::span<const ValueId> operands = function.operandsOf(access);
  const Place place = *placeOf(access, function, program);
  const Type type = function.typeMovedBy(access);
  if (op == Op::Get || op == Op::Set) return {place, operands[0], kNo<ValueId>, type};
  if (op == Op::Load || op == Op::Store) return {place, kNo<ValueId>, operands[0], type};
  return {place, operands[0], operands[1], type};
}

/// An index as a value, if it has one, plus a constant.
std::pair<ValueId, int64_t> splitIndex(const ssa::Function& function, ValueId index) {
  if (const std::optional<int64_t> number = numberOf(function, index)) return {kNo<ValueId>, *number};
  const std::optional<int64_t> addend =
      function.opOf(index) == Op::Add ? numberOf(function, function.operand(index, 1)) : std::nullopt;
  return addend ? std::pair(function.operand(index, 0), *addend) : std::pair(index, int64_t{0});
}

bool areDistinctObjects(const ssa::Function& function, ValueId a, ValueId b) {
  const auto isNew = [&](ValueId value) {
    return function.opOf(value) == Op::New || function.opOf(value) == Op::NewArray;
  };
  const auto isOlder = [&](ValueId value) { return isNew(value) || function.opOf(value) == Op::Parameter; };
  return a != b && ((isNew(a) && isOlder(b)) || (isNew(b) && isOlder(a)));
}

bool areApart(const ssa::Function& function, const Address& a, const Address& b) {
  if (a.place != b.place) return true;
  if (a.object != kNo<ValueId> && areDistinctObjects(function, a.object, b.object)) return true;
  if (a.index == kNo<ValueId> || vectorLength(kindOf(a.type)) > 1 || vectorLength(kindOf(b.type)) > 1) return false;
  const auto [baseA, addendA] = splitIndex(function, a.index);
  const auto [baseB, addendB] = splitIndex(function, b.index);
  return baseA == baseB && addendA != addendB;
}

/// Numbers loads as values, with the version of their memory as one more operand. The earlier access has made the same
/// checks, so a load's own can go with it.
class LoadEliminator {
 public:
  LoadEliminator(ssa::Function& function, const LoopNest* nest, Context& context)
      : function_(function),
        nest_(nest),
        context_(context),
        dominators_(nest != nullptr ? nest->dominators : ssa::Dominators(function)),
        replacements_(function) {
    if (nest != nullptr) loopWrites_ = nest->findWrites(context);
  }

  bool run() {
    for (const BlockId block : function_.blocks.ids()) {
      enter(block);
      for (const ValueId value : function_.blocks[block].code) visit(value, block);
      atExit_.add(current_);
    }
    return replacements_.apply();
  }

 private:
  struct Write {
    ValueId store = kNo<ValueId>;  // none where anything may have changed
    Version before{};
  };

  struct Known {
    ValueId value;
    BlockId block;
  };

  void forget(MemorySet memory) {
    if (memory == 0) return;
    const Version unknown = writes_.add({});
    for (; memory != 0; memory &= memory - 1) current_[std::countr_zero(memory)] = unknown;
  }

  void enter(BlockId block) {
    const ssa::BlockList& predecessors = function_.blocks[block].predecessors;
    MemorySet changed = block == ssa::kEntry ? ~MemorySet{0} : 0;
    if (block != ssa::kEntry) current_ = atExit_[*std::min_element(predecessors.begin(), predecessors.end())];
    for (const BlockId from : predecessors) {
      if (from >= block)
        changed |= dominators_.dominates(block, from) ? loopWrites_[nest_->loops.loopOf(block)] : ~MemorySet{0};
      for (size_t bit = 0; from < block && predecessors.size() > 1 && bit < kMemoryBits; ++bit) {
        if (atExit_[from][bit] != current_[bit]) changed |= MemorySet{1} << bit;
      }
    }
    forget(changed);
  }

  void visit(ValueId value, BlockId block) {
    const Op op = function_.opOf(value);
    if (!isTracked(op)) return forget(context_.writesOf(function_, value));
    replacements_.resolveOperandsOf(value);
    const Address address = addressOf(value, function_, context_.program());
    Version& version = current_[bitOf(address.place)];
    if (isStore(op)) {
      version = writes_.add({value, version});
      known_[{version, address}] = {function_.operandsOf(value).back(), block};
    } else if (const std::optional<ValueId> earlier = find(address, version, block)) {
      replacements_.replace(value, *earlier);
      context_.remark(function_.origins[value].line, "load removed: its value is known");
    } else {
      known_[{version, address}] = {value, block};
    }
  }

  std::optional<ValueId> find(const Address& address, Version version, BlockId block) const {
    for (int passed = 0; passed <= kMostStoresPassed; ++passed) {
      const auto found = known_.find({version, address});
      if (found != known_.end() && dominators_.dominates(found->second.block, block)) return found->second.value;
      const Write& write = writes_[version];
      if (write.store == kNo<ValueId>) break;
      if (!areApart(function_, address, addressOf(write.store, function_, context_.program()))) break;
      version = write.before;
    }
    return std::nullopt;
  }

  ssa::Function& function_;
  const LoopNest* nest_;
  Context& context_;
  ssa::Dominators dominators_;
  ssa::Replacements replacements_;
  IdMap<LoopId, MemorySet> loopWrites_;
  IdMap<Version, Write> writes_;
  IdMap<BlockId, Versions> atExit_;
  Versions current_{};
  std::map<std::pair<Version, Address>, Known> known_;
};

}  // namespace

void eliminateLoads(ssa::Function& function, Context& context) {
  // One ptr that is read twice is the base of two others, which become equal only in the tidying.
  constexpr int kMostRawRounds = 3;
  for (int round = 0; round < kMostRawRounds; ++round) {
    const bool hasFolded = foldConstantReads(function, context);
    if (!eliminateReads(function, context) && !hasFolded) break;
    tidy(function);
  }
  size_t accesses = 0;
  function.forEachInstruction([&](BlockId, ValueId value) { accesses += isTracked(function.opOf(value)) ? 1 : 0; });
  if (accesses < 2) return;
  const std::optional<LoopNest> nest = LoopNest::of(function);
  if (LoadEliminator(function, nest ? &*nest : nullptr, context).run()) tidy(function);
}

}  // namespace spillway::opt
