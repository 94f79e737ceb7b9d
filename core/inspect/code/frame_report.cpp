#include "core/inspect/code/frame_report.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/amd64/convention.h"
#include "core/base/bits.h"

namespace spillway::inspect {
namespace {

class FrameReporter {
 public:
  FrameReporter(const Compilation& compilation, FunctionId function, SlotOwners owners)
      : compilation_(compilation),
        code_(compilation.function(function)),
        frame_(code_.frame),
        table_(compilation.describe(function).locations),
        owners_(std::move(owners)) {}

  FrameReport run() {
    report_ = {.allocated = frame_.isAllocated,
               .frameSize = frame_.size,
               .totalFrameSize = frame_.totalSize,
               .outgoingSize = frame_.outgoingSize,
               .accessesCallerFrame = frame_.accessesCallerFrame,
               .growsStack = frame_.growsStack,
               .stackAlignment = frame_.stackAlignment};
    addHomeSpace();
    for (const object::Slot& slot : table_.slots) addSlot(slot);
    report_.slots.push_back(entry(frame_.size, kWord, SlotRole::ReturnAddress, SlotReason::ReturnAddress));
    std::sort(report_.slots.begin(), report_.slots.end(),
              [](const SlotReport& a, const SlotReport& b) { return a.offset < b.offset; });
    addPadding();
    addCalleesParameters();
    sumUp();
    return std::move(report_);
  }

 private:
  static constexpr uint32_t kWord = 8;

  SlotReport entry(int64_t offset, uint64_t size, SlotRole role, SlotReason reason,
                   std::optional<Kind> kind = Kind::Qword) const {
    return {offset, static_cast<uint32_t>(size), role, reason, kind, addressIn(frame_, offset)};
  }

  void addHomeSpace() {
    const uint32_t size = amd64::conventionOf(compilation_.options().abi).homeSize;
    if (size == 0) return;
    SlotReason reason = SlotReason::CallersHome;
    for (const object::Slot& slot : table_.slots) {
      if (slot.role != SlotRole::Home || reason == SlotReason::CallersHomeWithExtras) continue;
      reason = slot.passed == Passed::Address ? SlotReason::CallersHomeWithResult : SlotReason::CallersHomeWithExtras;
    }
    report_.incoming.push_back(entry(frame_.totalSize, size, SlotRole::Home, reason));
    if (table_.makesCalls) report_.slots.push_back(entry(0, size, SlotRole::Outgoing, SlotReason::CalleesHome));
  }

  void addSlot(const object::Slot& slot) {
    if (slot.size() == 0 || slot.role == SlotRole::Home) return;
    // An argument takes at least a whole word, whatever its kind.
    const uint64_t size = slot.role == SlotRole::Argument ? std::max<uint64_t>(slot.size(), kWord) : slot.size();
    SlotReport report = entry(slot.offset, size, slot.role, {}, slot.kind);
    report.passed = slot.passed;
    report.saved = slot.saved;
    report.owners = std::move(owners_[slot.offset]);
    report.reason = reasonFor(report);
    if (isForArray(slot.role)) report.alignment = slot.alignment;
    if (report.reason == SlotReason::FramePointerToRealign) report.alignment = frame_.stackAlignment;
    (slot.role == SlotRole::Argument ? report_.incoming : report_.slots).push_back(std::move(report));
  }

  SlotReason reasonFor(const SlotReport& slot) const {
    switch (slot.role) {
      case SlotRole::SavedRegister:
        if (slot.saved != Reg::Rbp || !frame_.usesFramePointer) return SlotReason::SavedRegister;
        if (frame_.growsStack) return SlotReason::FramePointerToGrow;
        return frame_.stackAlignment > kStackAlignment ? SlotReason::FramePointerToRealign : SlotReason::FramePointer;
      case SlotRole::Local:
        return SlotReason::Local;
      case SlotRole::StackArray:
        return SlotReason::StackArray;
      case SlotRole::AlignedArray:
        return SlotReason::AlignedArray;
      case SlotRole::ArrayRecord:
        return SlotReason::ArrayRecord;
      case SlotRole::Lock:
        return SlotReason::Lock;
      case SlotRole::Outgoing:
        if (isPointedAt(slot.passed) && slot.kind == Kind::Qword)
          return slot.passed == Passed::Copy ? SlotReason::OutgoingStructsCopy : SlotReason::OutgoingStructResult;
        if (slot.passed == Passed::Copy) return SlotReason::OutgoingCopy;
        return slot.passed == Passed::Result ? SlotReason::OutgoingResult : SlotReason::OutgoingArgument;
      case SlotRole::Received:
        return slot.passed == Passed::Address ? SlotReason::ResultsAddress : SlotReason::SaveArea;
      case SlotRole::Argument:
        if (slot.passed == Passed::Bytes) return SlotReason::ArgumentsBytes;
        return slot.passed == Passed::Address ? SlotReason::ArgumentsAddress : SlotReason::Argument;
      default:
        return slot.owners.empty() ? SlotReason::Parking : SlotReason::Spills;
    }
  }

  void addPadding() {
    for (SlotReport& slot : std::exchange(report_.slots, {})) {
      const int64_t end = report_.slots.empty() ? 0 : report_.slots.back().offset + report_.slots.back().size;
      if (slot.offset > end) report_.slots.push_back(paddingBelow(slot, end));
      report_.slots.push_back(std::move(slot));
    }
  }

  SlotReport paddingBelow(const SlotReport& above, int64_t start) const {
    SlotReport padding = entry(start, above.offset - start, SlotRole::Padding, SlotReason::AlignsSlot, std::nullopt);
    if (above.role == SlotRole::Outgoing) {
      const bool isStruct =
          above.kind == Kind::Qword && (isPointedAt(above.passed) || !compilation_.program().aggregates.empty());
      padding.reason = isStruct ? SlotReason::AlignsStruct : SlotReason::AlignsVector;
    } else if (report_.slots.empty() || report_.slots.back().role == SlotRole::Outgoing) {
      padding.reason = SlotReason::AlignsStack;
    } else if (const SlotReport& below = report_.slots.back(); isForArray(below.role)) {
      const bool isWider = below.alignment > kWord && padding.size > roundUp(below.size, kWord) - below.size;
      padding.reason = isWider ? SlotReason::AlignsArray : SlotReason::FillsArray;
    } else {
      padding.alignment = report_.slots.back().size;
    }
    return padding;
  }

  void addCalleesParameters() {
    std::set<FunctionId> callees;
    for (const object::OutgoingArgument& argument : table_.arguments) {
      if (argument.callee == kNo<FunctionId> || !callees.insert(argument.callee).second) continue;
      for (const CalleesParameter& parameter : stackParametersOf(compilation_, argument.callee)) {
        for (uint32_t word = parameter.bytes.first; word < parameter.bytes.end(); word += kWord)
          report_.slots[*findSlot(report_.slots, word)].parameters.push_back(parameter);
      }
    }
  }

  void sumUp() {
    for (auto slot = report_.slots.rbegin(); slot != report_.slots.rend(); ++slot) {
      const auto term =
          std::find_if(report_.sum.begin(), report_.sum.end(), [&](SizeTerm each) { return each.role == slot->role; });
      (term == report_.sum.end() ? report_.sum.emplace_back(SizeTerm{slot->role}) : *term).bytes += slot->size;
    }
  }

  const Compilation& compilation_;
  const object::Function& code_;
  const object::Frame& frame_;
  const object::Locations& table_;
  SlotOwners owners_;
  FrameReport report_;
};

}  // namespace

std::vector<VariableName> SlotReport::variables() const {
  std::map<LocalId, VariableName> byId;
  for (const SlotOwner& owner : owners) {
    if (owner.holders.tense == Holders::Tense::Past) continue;
    for (const VariableName& variable : owner.holders.variables) byId.try_emplace(variable.id, variable);
  }
  std::vector<VariableName> sorted;
  for (auto& [id, variable] : byId) sorted.push_back(std::move(variable));
  return sorted;
}

FrameReport reportOnFrame(const Compilation& compilation, FunctionId function) {
  const ValueNamer namer(compilation, function);
  return reportOnFrame(compilation, function, namer, reportOnSpills(compilation, function, namer));
}

FrameReport reportOnFrame(const Compilation& compilation, FunctionId function, const ValueNamer& namer,
                          std::span<const SpillReport> spills) {
  if (compilation.isAssembly(function)) return {};
  return FrameReporter(compilation, function, findSlotOwners(compilation, function, namer, spills)).run();
}

std::optional<uint32_t> findSlot(std::span<const SlotReport> slots, int64_t offset) {
  const auto slot = std::partition_point(slots.begin(), slots.end(),
                                         [&](const SlotReport& each) { return each.offset + each.size <= offset; });
  if (slot == slots.end() || !slot->holds(offset)) return std::nullopt;
  return static_cast<uint32_t>(slot - slots.begin());
}

}  // namespace spillway::inspect
