#include "core/inspect/run/observed_stack.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/amd64/convention.h"
#include "core/convention/checker.h"

namespace spillway::inspect {
namespace {

using convention::Mark;
using guest::MemoryRange;

constexpr uint64_t kStackWordSize = sizeof(uint64_t);
/// How far below rsp a write is still shown. It is well beyond the red zone, so that one which has missed that is seen.
constexpr uint64_t kDepthShownBelowRsp = 512;

/// A call as its arguments need it: where they are, and what they are called.
struct Recipient {
  uint64_t returnSlot = 0;
  const CallLayout* layout = nullptr;  // none if its function is not known
  const program::Function* function = nullptr;

  uint64_t addressOf(const ValuePlace& place) const { return returnSlot + kStackWordSize + place.stackOffset; }

  const program::Variable* parameterAt(const ValuePlace& place) const {
    const auto index = static_cast<size_t>(&place - layout->arguments.data());
    const bool isPlain = !place.isByAddress && !place.isAggregate && index < function->ownParameters().size();
    return isPlain ? &function->variables[function->ownParameters()[index].variable] : nullptr;
  }

  template <class Test>
  const ValuePlace* find(Test test) const {
    if (layout == nullptr) return nullptr;
    const auto found = std::find_if(layout->arguments.begin(), layout->arguments.end(), test);
    return found == layout->arguments.end() ? nullptr : &*found;
  }
};

class StackObserver {
 public:
  StackObserver(const RunState& state, size_t call, const CallLayout& outermost)
      : state_(state),
        machine_(state.machine()),
        checker_(*convention::checkerOf(machine_)),
        stack_(checker_.stack().range()),
        call_(call),
        own_(recipientOf(call)),
        rsp_(state.rspOf(call)),
        homeSize_(amd64::conventionOf(state.compilation().options().abi).homeSize) {
    if (call == 0) own_.layout = &outermost;
    if (call + 1 < state.activations().size()) callee_ = recipientOf(call + 1);
  }

  std::vector<StackEntry> read() {
    const uint64_t slot = own_.returnSlot;
    if (!stack_.contains(slot)) return {};
    addRange(lowestShown(), slot, callee_);
    if (call_ == 0 && isProcess()) {
      addCommandLine();
    } else {
      addReturnAddress();
      if (isFromOutside()) addIncoming();
    }
    return std::move(entries_);
  }

 private:
  Recipient recipientOf(size_t call) const {
    const stepper::ActiveCall& active = machine_.calls()[call];
    const Compilation& compilation = state_.compilation();
    const std::optional<FunctionId> id = compilation.functionAt(active.callee);
    if (!id || compilation.addressOf(*id) != active.callee) return {active.rsp};
    return {active.rsp, &compilation.recordOf(*id).call, &compilation.program().functions[*id]};
  }

  /// A comparison is the outermost call too, once the function that was has jumped to `qsort`.
  bool isFromOutside() const {
    return call_ == 0 && checker_.stack().at(own_.returnSlot).is != Mark::Is::ReturnAddress;
  }

  bool isProcess() const {
    const CodeRecord* callee = machine_.memory().image().recordAt(machine_.calls()[0].callee);
    return callee != nullptr && callee->isStart;
  }

  // With a stack of its own making, a function has nothing here but its return address.
  uint64_t lowestShown() const {
    if (!stack_.contains(rsp_))
      return rsp_ < stack_.address && stack_.address - rsp_ < kPageSize ? stack_.address : own_.returnSlot;
    const uint64_t top = std::min(rsp_, own_.returnSlot);
    if (callee_) return top;
    uint64_t address = std::max(top - kDepthShownBelowRsp, stack_.address);
    const auto isPutThere = [](const std::optional<Mark>& mark) { return mark && mark->isBelowRsp; };
    while (address < top && !isPutThere(checker_.liveMarkAt(address))) ++address;
    return address;
  }

  StackEntry::Zone zoneOf(uint64_t address, const std::optional<Recipient>& above) const {
    using enum StackEntry::Zone;
    if (above && MemoryRange{above->returnSlot + kStackWordSize, homeSize_}.contains(address)) return Shadow;
    if (address >= rsp_ || address >= own_.returnSlot) return Frame;
    return rsp_ - address <= checker_.redZone() ? Red : BeyondRed;
  }

  /// What is known of one byte. Bytes that it says the same of belong together.
  std::optional<Mark> markAt(uint64_t address) const {
    const std::optional<Mark> mark = checker_.liveMarkAt(address);
    return mark && mark->isExposed && address >= rsp_ ? std::nullopt : mark;
  }

  void addRange(uint64_t first, uint64_t end, const std::optional<Recipient>& recipient) {
    for (uint64_t address = first; address < end; address = entries_.back().bytes.end()) {
      const std::optional<Mark> mark = markAt(address);
      StackEntry entry = mark ? entryOf(*mark, address, end) : vacancyAt(address, end, recipient);
      entry.zone = zoneOf(address, recipient);
      if (recipient && mark) noteArgument(entry, *recipient);
      add(entry);
    }
  }

  /// The first place above an address at which a row must start: rsp, or an end of a zone.
  uint64_t boundaryAbove(uint64_t address, uint64_t end, const std::optional<Recipient>& recipient) const {
    const uint64_t homeEnd = recipient ? recipient->returnSlot + kStackWordSize + homeSize_ : 0;
    for (const uint64_t boundary : {rsp_ - checker_.redZone(), rsp_, homeEnd}) {
      if (boundary > address && (boundary >= rsp_ || !callee_)) end = std::min(end, boundary);
    }
    return end;
  }

  StackEntry vacancyAt(uint64_t address, uint64_t end, const std::optional<Recipient>& recipient) const {
    end = boundaryAbove(address, end, recipient);
    bool isWritten = false;
    uint64_t next = address;
    for (; next < end && !markAt(next); next = checker_.stack().endOfGrain(next, end))
      isWritten = isWritten || checker_.stack().at(next).home != convention::CallId::None;
    return {.is = isWritten ? StackEntry::Is::Leftovers : StackEntry::Is::Unwritten,
            .bytes = {address, next - address}};
  }

  StackEntry entryOf(const Mark& mark, uint64_t address, uint64_t end) const {
    end = std::min(address + kStackWordSize, rsp_ > address ? std::min(end, rsp_) : end);
    uint64_t next = address + 1;
    while (next < end && markAt(next) == mark) ++next;
    StackEntry entry = {.is = mark.isArgument ? StackEntry::Is::Argument : StackEntry::Is::Value,
                        .bytes = {address, next - address},
                        .writer = convention::addressOf(mark.writer, machine_.memory().layout()),
                        .isByRuntime = mark.is == Mark::Is::Runtime};
    // A callee's argument may be a saved register all the same, but it is not there for that.
    if (!mark.isArgument) classify(entry, mark);
    return entry;
  }

  void classify(StackEntry& entry, const Mark& mark) const {
    const bool isWhole = entry.bytes.size == kStackWordSize;
    entry.reg = mark.reg;
    entry.isOverwritten = mark.isOverCanary;
    if (mark.is == Mark::Is::Canary || mark.isOverCanary) entry.is = StackEntry::Is::Canary;
    if (mark.is == Mark::Is::ReturnAddress && isWhole) entry.is = StackEntry::Is::ReturnAddress;
    if (mark.is == Mark::Is::SavedRegister && isWhole) entry.is = StackEntry::Is::SavedRegister;
    if (mark.is == Mark::Is::EntryValue && mark.start == static_cast<uint8_t>(entry.bytes.address))
      nameEntryValue(entry);
  }

  // What is in an argument's register is no argument if the function has fewer, or has jumped to another.
  void nameEntryValue(StackEntry& entry) const {
    entry.is = StackEntry::Is::EntryValue;
    const std::optional<FunctionId> writer = state_.compilation().functionAt(entry.writer);
    if (!writer || &state_.program().functions[*writer] != own_.function) return;
    if (const ValuePlace* place = own_.find([&](const ValuePlace& each) { return each.reg == entry.reg; }))
      name(entry, own_.parameterAt(*place));
  }

  static void name(StackEntry& entry, const program::Variable* parameter) {
    if (parameter != nullptr && sizeOf(parameter->type) <= entry.bytes.size) entry.parameter = parameter;
  }

  void noteArgument(StackEntry& entry, const Recipient& recipient) const {
    const ValuePlace* place = recipient.find(
        [&](const ValuePlace& each) { return each.onStack() && recipient.addressOf(each) == entry.bytes.address; });
    if (place == nullptr) return;
    entry.is = StackEntry::Is::Argument;
    entry.parameter = nullptr;
    name(entry, recipient.parameterAt(*place));
  }

  void add(StackEntry entry) {
    if (entry.hasValue())
      entry.bits = machine_.memory().bits(entry.bytes.address, static_cast<size_t>(entry.bytes.size));
    entries_.push_back(entry);
  }

  void addReturnAddress() {
    StackEntry entry = {.is = StackEntry::Is::ReturnAddress, .bytes = {own_.returnSlot, kStackWordSize}};
    for (uint64_t address = entry.bytes.address; address < entry.bytes.end() && !entry.isOverwritten; ++address) {
      const Mark mark = checker_.stack().at(address);
      entry.writer = convention::addressOf(mark.writer, machine_.memory().layout());
      entry.isByRuntime = mark.is == Mark::Is::Runtime;
      entry.isOverwritten = mark.home != convention::CallId::None && mark.is != Mark::Is::ReturnAddress;
    }
    add(entry);
  }

  // The arguments were there before the first step, and so have no marks.
  void addIncoming() {
    uint64_t address = own_.returnSlot + kStackWordSize;
    addRange(address, address + homeSize_, own_);
    const uint64_t end = address + own_.layout->stackSize;
    for (address += homeSize_; address < end; address += kStackWordSize) {
      StackEntry entry = {.is = StackEntry::Is::Argument, .bytes = {address, kStackWordSize}};
      noteArgument(entry, own_);
      addInitial(entry);
    }
  }

  void addCommandLine() {
    constexpr uint64_t kMostArgumentsShown = 16;
    addInitial({.is = StackEntry::Is::ArgumentCount, .bytes = {own_.returnSlot, kStackWordSize}});
    for (uint64_t i = 1; i <= kMostArgumentsShown; ++i) {
      const uint64_t address = own_.returnSlot + i * kStackWordSize;
      const bool isEnd = machine_.memory().word(address) == 0;
      addInitial({.is = isEnd ? StackEntry::Is::EndOfArguments : StackEntry::Is::ArgumentPointer,
                  .bytes = {address, kStackWordSize}});
      if (isEnd) return;
    }
  }

  /// A word that is what it was at the start, unless the run has written there since.
  void addInitial(const StackEntry& entry) {
    for (uint64_t address = entry.bytes.address; address < entry.bytes.end(); ++address) {
      const std::optional<Mark> mark = markAt(address);
      if (!mark) continue;
      return add({.bytes = entry.bytes,
                  .writer = convention::addressOf(mark->writer, machine_.memory().layout()),
                  .isByRuntime = mark->is == Mark::Is::Runtime});
    }
    add(entry);
  }

  const RunState& state_;
  const stepper::Machine& machine_;
  const convention::Checker& checker_;
  MemoryRange stack_;
  size_t call_;
  Recipient own_;
  std::optional<Recipient> callee_;
  uint64_t rsp_;
  uint64_t homeSize_;
  std::vector<StackEntry> entries_;
};

}  // namespace

std::vector<StackEntry> observedStackOf(const RunState& state, size_t call, const CallLayout& outermost) {
  return StackObserver(state, call, outermost).read();
}

}  // namespace spillway::inspect
