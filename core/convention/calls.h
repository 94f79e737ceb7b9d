#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/convention/paged_stack.h"
#include "core/convention/spot.h"
#include "core/runtime/guest_registers.h"

namespace spillway::convention {

/// Tells a call from all others of its run.
enum class CallId : uint32_t { None };

/// A call that has not returned. Unlike the stepper's own, it stays until its `ret`, wherever rsp has been meanwhile.
struct OpenCall {
  uint64_t returnSlot = 0;  // rsp at entry
  uint64_t returnAddress = 0;
  CallId id = CallId::None;
  Spot site = Spot::None;  // the `call`; none if the runtime has made it
  Spot callee = Spot::None;
  Spot tailSite = Spot::None;  // its latest jump to the library or another file, and where that went
  Spot tailCallee = Spot::None;
  Spot lastMove = Spot::None;  // of rsp
  uint8_t skew = 0;            // a misalignment that it was handed, and that has been reported
  bool isForeign = false;      // to the library, or to another file
};

/// What a callee must keep of a register.
using KeptBits = std::array<uint64_t, 2>;
KeptBits keptBitsOf(Reg reg, const guest::Registers& registers);

/// A call's own instructions have written a register that it must hand back.
struct Change {
  CallId call = CallId::None;
  Reg reg = Reg::None;
  KeptBits atEntry{};
  Spot first = Spot::None;  // overwrote that value, the last time that it was there
  Spot last = Spot::None;   // none if that was a callee, which has been blamed already
};

/// The open calls, and what each owes its caller.
class OpenCalls {
 public:
  bool empty() const { return calls_.empty(); }
  size_t size() const { return calls_.size(); }
  const OpenCall& top() const { return calls_.top(); }
  OpenCall& ownTop() { return calls_.ownTop(); }
  /// The one in whose part of the stack an address lies: at its return address or below. The outermost has the rest.
  const OpenCall& holderOf(uint64_t address) const;

  /// What a call has found in a register, if it has written that since.
  std::optional<KeptBits> displacedBy(CallId call, Reg reg) const;

  /// It is given its id here.
  void push(OpenCall call);
  /// What the call has not restored is then no fault of its caller's.
  OpenCall pop(const guest::Registers& registers);

  // These are about the innermost call.

  /// Before an instruction writes a register that must be kept.
  void noteWrite(Reg reg, Spot writer, const guest::Registers& registers);
  bool hasValueOfEntry(Reg reg, const guest::Registers& registers) const;
  /// Its own changes that it has not undone.
  std::vector<Change> unrestored(const guest::Registers& registers) const;

  size_t bytesBeyond(const OpenCalls& other) const;

 private:
  static constexpr size_t kNoChange = SIZE_MAX;

  size_t firstChangeOfTop() const;
  size_t findChange(Reg reg) const;

  PagedStack<OpenCall> calls_;
  PagedStack<Change> changes_;  // in the order of their calls
  uint32_t count_ = 0;
};

}  // namespace spillway::convention
