#include "core/inspect/code/frame_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/amd64/convention.h"

namespace spillway {
namespace {

constexpr uint32_t kWord = 8;

std::string describeAddress(const amd64::Address& address) {
  return fmt::format("{}{:+}", nameOf(address.base), address.displacement);
}

std::string_view termFor(SlotRole role) {
  switch (role) {
    case SlotRole::ReturnAddress:
      return "return address";
    case SlotRole::SavedRegister:
      return "saved registers";
    case SlotRole::Spill:
      return "spills";
    case SlotRole::Local:
      return "locals";
    case SlotRole::StackArray:
      return "arrays";
    case SlotRole::Lock:
      return "locks";
    default:
      return nameOf(role);
  }
}

bool isHome(const lir::Slot& slot) { return slot.role == SlotRole::Home; }

class FrameReporter {
 public:
  FrameReporter(const CompiledFunction& compiled, const Options& options)
      : frame_(compiled.frame),
        lir_(compiled.stages->lir),
        allocation_(compiled.stages->allocation),
        variables_(compiled.stages->optimised.variables),
        convention_(amd64::conventionOf(options.abi)),
        owners_(lir_.slots.size()),
        holdsValues_(lir_.slots.size()),
        crossesCall_(lir_.slots.size()) {}

  FrameReport run() {
    report_ = {frame_.isAllocated,  frame_.frameSize,           frame_.totalSize,
               frame_.outgoingSize, frame_.accessesCallerFrame, frame_.stackAlignment};
    findSpilledValues();
    findPassedValues();
    addHomeSpace();
    for (const lir::SlotId id : lir_.slots.ids()) addSlot(id);
    report_.slots.push_back(entry(frame_.frameSize, kWord, SlotRole::ReturnAddress, "QWORD",
                                  "The caller's call pushed it, and ret jumps back to it."));
    std::sort(report_.slots.begin(), report_.slots.end(),
              [](const SlotReport& a, const SlotReport& b) { return a.offset < b.offset; });
    report_.slots = withPadding(std::move(report_.slots));
    sumUp();
    return std::move(report_);
  }

 private:
  void addOwner(lir::SlotId slot, lir::VReg vreg) {
    const VariableId variable = lir_.vregs[vreg].variable;
    holdsValues_[slot] = true;
    if (variable != kNo<VariableId>) owners_[slot].push_back(variable);
  }

  void findSpilledValues() {
    std::vector<regalloc::Position> calls;
    for (uint32_t index = 0; index < lir_.instructions.size(); ++index) {
      if (lir_.instructions[index].opcode == lir::Opcode::Call) calls.push_back(regalloc::lateOf(index));
    }
    for (const lir::VReg vreg : lir_.vregs.ids()) {
      allocation_.forEachStay(vreg, [&](regalloc::Range range, lir::Location location) {
        if (!location.isSlot()) return;
        addOwner(location.slot(), vreg);
        const auto call = std::lower_bound(calls.begin(), calls.end(), range.from);
        if (call != calls.end() && *call < range.to) crossesCall_[location.slot()] = true;
      });
    }
  }

  void findPassedValues() {
    for (const lir::Instruction& instruction : lir_.instructions) {
      const lir::SlotId slot = instruction.memory.slot;
      if (slot == kNo<lir::SlotId> || lir_.slots[slot].role != SlotRole::Outgoing) continue;
      for (const lir::Operand& operand : lir_.operandsOf(instruction)) addOwner(slot, operand.vreg);
    }
  }

  SlotReport entry(int64_t offset, uint64_t size, SlotRole role, std::string_view kind, std::string reason) const {
    return {.offset = offset,
            .size = static_cast<uint32_t>(size),
            .role = role,
            .kind = std::string(kind),
            .address = describeAddress(frame_.addressOf(static_cast<int32_t>(offset))),
            .reason = std::move(reason)};
  }

  void addHomeSpace() {
    if (convention_.homeSize == 0) return;
    std::string reason = "The caller left room for the four register arguments, as Win64 demands.";
    if (std::any_of(lir_.slots.begin(), lir_.slots.end(), isHome))
      reason += " The first word keeps the result's address, in case it is the interpreter that returns.";
    report_.incoming.push_back(entry(frame_.totalSize, convention_.homeSize, SlotRole::Home, "QWORD", reason));
    if (!lir_.makesCalls) return;
    report_.slots.push_back(entry(0, convention_.homeSize, SlotRole::Outgoing, "QWORD",
                                  "Home space: Win64 gives every callee room for its four register arguments."));
  }

  void addSlot(lir::SlotId id) {
    const lir::Slot& slot = lir_.slots[id];
    if (slot.size() == 0 || isHome(slot)) return;
    // An argument takes at least a whole word, whatever its kind.
    const uint64_t size = slot.role == SlotRole::Argument ? std::max<uint64_t>(slot.size(), kWord) : slot.size();
    SlotReport report = entry(frame_.offsets[id], size, slot.role, nameOf(slot.kind), reasonFor(id));
    report.variables = std::move(owners_[id]);
    if (slot.variable != kNo<VariableId>) report.variables.push_back(slot.variable);
    std::sort(report.variables.begin(), report.variables.end());
    report.variables.erase(std::unique(report.variables.begin(), report.variables.end()), report.variables.end());
    report.passed = slot.passed;
    for (const VariableId variable : report.variables)
      report.values.push_back(
          fmt::format("{}{}", slot.passed == Passed::Address ? "&" : "", variables_[variable].name));
    if (slot.saved != Reg::None) report.values.emplace_back(nameOf(slot.saved));
    (slot.role == SlotRole::Argument ? report_.incoming : report_.slots).push_back(std::move(report));
  }

  std::string reasonFor(lir::SlotId id) const {
    const lir::Slot& slot = lir_.slots[id];
    switch (slot.role) {
      case SlotRole::SavedRegister:
        if (frame_.realignsStack() && slot.saved == Reg::Rbp) {
          return fmt::format(
              "The caller's rbp. Ours points here and finds the slots, since rsp is rounded down to a multiple of {} "
              "for a vector that a call passes in memory.",
              frame_.stackAlignment);
        }
        if (frame_.usesFramePointer && slot.saved == Reg::Rbp)
          return "The caller's frame pointer. Ours points here, so the frames form a chain.";
        return fmt::format("This function uses {}, which its caller expects to get back unchanged.",
                           nameOf(slot.saved));
      case SlotRole::Local:
        return "With locals=stack, every variable lives in a slot of its own.";
      case SlotRole::StackArray:
        return fmt::format("A stack array: {} of {}, with element 0 lowest.", counted(slot.count, "element"),
                           counted(sizeOf(slot.kind), "byte"));
      case SlotRole::Lock:
        return "A lock's slot: it keeps the owner's mark word, which unlock puts back.";
      case SlotRole::Outgoing:
        return std::string(reasonForOutgoing(slot));
      case SlotRole::Argument:
        if (slot.passed == Passed::Address)
          return "The address of the caller's copy of this vector, for which no argument register was left.";
        return "The caller put this argument here, having run out of argument registers.";
      default:
        break;
    }
    if (!holdsValues_[id]) return "Holds a value for a moment, while others change places.";
    if (crossesCall_[id]) return "Live across a call, with no register left that the call would preserve.";
    return "More values are live at once than there are registers for them.";
  }

  static std::string_view reasonForOutgoing(const lir::Slot& slot) {
    if (slot.passed == Passed::Copy)
      return "Win64 passes a vector of 16 bytes or more as the address of a copy, which is aligned to its size.";
    if (slot.passed == Passed::Result)
      return "Win64 returns a vector of 32 bytes or more in the caller's memory, whose address is a first argument.";
    return "An argument for a callee, beyond those that fit its registers.";
  }

  std::vector<SlotReport> withPadding(std::vector<SlotReport> slots) const {
    std::vector<SlotReport> tiled;
    int64_t end = 0;
    for (SlotReport& slot : slots) {
      if (slot.offset > end)
        tiled.push_back(entry(end, slot.offset - end, SlotRole::Padding, "", reasonForPadding(tiled, slot)));
      end = slot.offset + slot.size;
      tiled.push_back(std::move(slot));
    }
    return tiled;
  }

  static std::string reasonForPadding(const std::vector<SlotReport>& below, const SlotReport& above) {
    if (above.role == SlotRole::Outgoing) return "Aligns the vector above to its size.";
    if (below.empty() || below.back().role == SlotRole::Outgoing)
      return "Makes the frame a multiple of 16 bytes, so that rsp is aligned for calls.";
    if (below.back().role == SlotRole::StackArray) return "An array takes whole 8-byte words.";
    return fmt::format("Aligns the slot below to its size, {} bytes.", below.back().size);
  }

  void sumUp() {
    for (auto slot = report_.slots.rbegin(); slot != report_.slots.rend(); ++slot) {
      const std::string_view what = termFor(slot->role);
      const auto term = std::find_if(report_.sum.begin(), report_.sum.end(),
                                     [&](const SizeTerm& other) { return other.what == what; });
      (term == report_.sum.end() ? report_.sum.emplace_back(SizeTerm{0, std::string(what)}) : *term).bytes +=
          slot->size;
    }
  }

  const emit::FrameLayout& frame_;
  const lir::Function& lir_;
  const regalloc::Allocation& allocation_;
  const IdMap<VariableId, ssa::Variable>& variables_;
  const amd64::Convention& convention_;
  IdMap<lir::SlotId, std::vector<VariableId>> owners_;
  IdMap<lir::SlotId, bool> holdsValues_;
  IdMap<lir::SlotId, bool> crossesCall_;
  FrameReport report_;
};

}  // namespace

FrameReport reportOnFrame(const CompiledFunction& compiled, const Options& options) {
  return FrameReporter(compiled, options).run();
}

std::optional<uint32_t> findSlot(std::span<const SlotReport> slots, int64_t offset) {
  const auto slot = std::partition_point(slots.begin(), slots.end(),
                                         [&](const SlotReport& each) { return each.offset + each.size <= offset; });
  if (slot == slots.end() || slot->offset > offset) return std::nullopt;
  return static_cast<uint32_t>(slot - slots.begin());
}

std::string wordsFor(SlotRole role) {
  std::string words(nameOf(role));
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

std::string describeLocation(lir::Location location, Kind kind, const emit::FrameLayout& frame) {
  return location.isRegister() ? std::string(nameOf(location.reg(), sizeOf(kind)))
                               : describeAddress(frame.addressOf(location.slot()));
}

std::string describeParameter(const CompiledFunction& compiled, size_t index) {
  const lir::Function& function = compiled.stages->lir;
  const ValuePlace& place = function.call.arguments[index];
  const std::string where = describeLocation(function.parameters[index], kindOf(place.type), compiled.frame);
  if (!place.isByAddress) return where;
  return place.onStack() ? fmt::format("memory at [{}]", where) : "memory at " + where;
}

std::string describeResult(const CompiledFunction& compiled) {
  const CallLayout& call = compiled.stages->lir.call;
  if (call.result.isByAddress) return fmt::format("memory at {}", nameOf(call.resultAddress));
  return call.result.type == Type::None ? "" : std::string(nameOf(call.result.reg, sizeOf(call.result.type)));
}

std::string describeOffset(uint32_t offset, const emit::FrameLayout& frame) {
  return frame.realignsStack() ? describeAddress(frame.addressOf(static_cast<int32_t>(offset)))
                               : fmt::format("rsp+{}", offset);
}

}  // namespace spillway
