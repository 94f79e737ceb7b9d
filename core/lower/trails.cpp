// The trails' way through instruction selection. They are finished once it is known which values have a register.

#include <algorithm>
#include <optional>

#include "core/lower/selector.h"
#include "core/meta/object_layout.h"
#include "core/ssa/vectors.h"

namespace spillway::lower {
namespace {

VReg nameOf(ValueId value) { return Selector::resultOf(value); }

class TrailLowerer {
 public:
  explicit TrailLowerer(Selector& selector) : s_(selector), from_(selector.ssa.trails), to_(selector.lir.trails) {}

  void run() {
    for (const ssa::Binding& binding : from_.bindings) to_.bindings.push_back({binding.local, nameOf(binding.value)});
    for (const ssa::Block& block : s_.ssa.blocks) {
      to_.pointsOf.startList();
      from_.forEachPoint(block.trail, [&](PointId point) { to_.pointsOf.append(point); });
    }
    findMeanings();
    findVariables();
    for (const ValueId parameter : s_.ssa.parameters)
      to_.parameters.push_back({to_.madeFor[nameOf(parameter)], nameOf(parameter)});
  }

 private:
  void findMeanings() {
    for (const ValueId value : s_.ssa.values.ids()) {
      if (std::optional<lir::Meaning> meaning = meaningOf(value)) to_.meanings.emplace(nameOf(value), *meaning);
    }
    s_.ssa.forEachInstruction([&](ssa::BlockId, ValueId value) {
      if (isMergedLoad(value)) to_.meanings.emplace(nameOf(value), addressOf(value));
      if (isMergedOffset(value)) to_.meanings.emplace(nameOf(value), lir::MergedOffset{sumOf(value, value)});
    });
    for (size_t i = 0; i < from_.constants.size(); ++i)
      to_.meanings.emplace(nameOf(ssa::Trails::constantAt(i)), from_.constants[i]);
    for (const auto& [allocation, object] : from_.removedAllocations) to_.meanings.emplace(nameOf(allocation), object);
  }

  std::optional<lir::Meaning> meaningOf(ValueId value) const {
    const Op op = s_.ssa.opOf(value);
    if (op == Op::LoadLocal) return lir::LocalLoad{s_.slotOf(s_.ssa.values[value].frameVariable())};
    if (const std::optional<PointerParts> fixed = s_.asFixedAddress(value)) return meaningOf(*fixed);
    // The second is an index that has its upper half cleared.
    const bool keepsBits = op == Op::Copy || (op == Op::And && s_.ssa.typeOf(value) == Type::I32 &&
                                              s_.ssa.isConstant(s_.ssa.operand(value, 1), UINT32_MAX));
    if (keepsBits && !s_.ssa.isConstant(s_.ssa.operand(value, 0))) return lir::Alias{nameOf(s_.ssa.operand(value, 0))};
    if (!isVectorOp(op)) return std::nullopt;
    const std::optional<WideBits> bits = ssa::knownBitsOf(s_.ssa, value);
    return bits ? std::optional<lir::Meaning>(TrailConstant{s_.ssa.typeOf(value), *bits}) : std::nullopt;
  }

  // A slot that has become values has no address.
  std::optional<lir::Meaning> meaningOf(const PointerParts& fixed) const {
    const ssa::Instruction& base = s_.ssa.values[fixed.base];
    if (base.op == Op::Addr) return lir::FixedAddress{.symbol = base.symbol(), .displacement = fixed.displacement};
    if (!s_.hasSlot(base.frameVariable())) return std::nullopt;
    return lir::FixedAddress{.slot = s_.slotOf(base.frameVariable()), .displacement = fixed.displacement};
  }

  bool isMergedLoad(ValueId value) const {
    const Op op = s_.ssa.opOf(value);
    return isLoad(op) && op != Op::LoadLocal && !s_.hasCode(value) && s_.ssa.origins[value].cue.turn == Turn::Own;
  }

  bool isMergedOffset(ValueId value) const {
    return s_.ssa.opOf(value) == Op::Offset && !s_.hasCode(value) && s_.ssa.origins[value].cue.turn == Turn::Own;
  }

  lir::MergedLoad sumOf(ValueId pointer, ValueId user) const {
    const PointerParts parts = s_.partsOf(pointer, user);
    return {.point = s_.ssa.origins[user].cue.point,
            .base = nameOf(parts.base),
            .index = nameOf(parts.index),
            .scale = parts.scale,
            .displacement = parts.displacement,
            .indexType = parts.index == kNo<ValueId> ? Type::None : s_.ssa.typeOf(parts.index)};
  }

  lir::MergedLoad addressOf(ValueId load) const {
    const ssa::Instruction& access = s_.ssa.values[load];
    lir::MergedLoad address = {.point = s_.ssa.origins[load].cue.point};
    const ValueId first = s_.ssa.operand(load, 0);
    if (access.op == Op::Read) return sumOf(first, load);
    if (access.op == Op::Load) {
      address.array = s_.slotOf(access.frameVariable());
      address.index = nameOf(first);
      address.scale = sizeOf(s_.ssa.variables[access.frameVariable()].type);
      return address;
    }
    address.base = nameOf(first);
    if (access.op == Op::LoadElement) addElementOf(load, address);
    if (access.op == Op::Get) address.displacement = static_cast<int32_t>(access.detail);
    if (access.op == Op::Len) address.displacement = kLengthOffset;
    if (access.op == Op::Locked) address.displacement = kMarkOffset;
    return address;
  }

  void addElementOf(ValueId load, lir::MergedLoad& address) const {
    const ValueId index = s_.ssa.operand(load, 1);
    const bool folds = s_.foldsAddend(load);
    address.index = nameOf(folds ? s_.ssa.operand(index, 0) : index);
    address.scale = sizeOf(elementOf(s_.ssa.typeOf(s_.ssa.operand(load, 0))));
    address.displacement = kElementsOffset + (folds ? *s_.immediateOf(s_.ssa.operand(index, 1)) * address.scale : 0);
  }

  void findVariables() {
    to_.madeFor.resize(s_.lir.vregs.size(), kNo<LocalId>);
    for (const ValueId value : s_.ssa.values.ids())
      to_.madeFor[nameOf(value)] = localFor(s_.ssa.origins[value].variable, s_.ssa.origins[value].cue);
    for (size_t i = 0; i < s_.lir.instructions.size(); ++i) {
      for (const lir::Operand& operand : s_.lir.operandsOf(s_.lir.instructions[i])) {
        if (indexOf(operand.vreg) < s_.ssa.values.size()) continue;
        const lir::VRegInfo& temporary = s_.lir.vregs[operand.vreg];
        const bool isAddress = temporary.pointee != kNo<VariableId>;
        to_.madeFor[operand.vreg] = localFor(isAddress ? temporary.pointee : temporary.variable, to_.cues[i]);
      }
    }
  }

  /// All the inlined copies of a function may share its variables, so the frame is the nearest that is that function's.
  LocalId localFor(VariableId id, Cue cue) const {
    if (id == kNo<VariableId>) return kNo<LocalId>;
    const ssa::Variable& variable = s_.ssa.variables[id];
    FrameId frame = from_.points[cue.point].site.frame;
    while (frame != kNo<FrameId> && from_.frames[frame].function != variable.function)
      frame = from_.frames[frame].call.frame;
    return frame == kNo<FrameId> ? kNo<LocalId> : from_.frames[frame].localFor(variable.original);
  }

  Selector& s_;
  const ssa::Trails& from_;
  lir::Trails& to_;
};

}  // namespace

void startTrails(Selector& selector) { static_cast<TrailOutline&>(selector.lir.trails) = selector.ssa.trails; }

void finishTrails(Selector& selector) {
  if (selector.ssa.trails.areKept()) TrailLowerer(selector).run();
}

}  // namespace spillway::lower
