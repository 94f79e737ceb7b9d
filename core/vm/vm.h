#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "core/interp/interpreter.h"
#include "core/libc/arena.h"
#include "core/libc/library.h"
#include "core/runtime/compiled_frame.h"
#include "core/runtime/heap.h"
#include "core/runtime/loans.h"
#include "core/vm/image.h"

namespace spillway::vm {

class MachineCaller;

/// What compiled code calls into, the same for the stepper and the CPU, and the loop that joins it to the interpreter.
/// One serves one run, and can be copied.
///
/// While the interpreter runs, the machine stands as if the deoptimised function were about to return: rsp points at
/// the return address, and the callee-saved registers are its caller's. rip is at RuntimeEntry::Resume.
class Vm {
 public:
  /// Writes the thread's page and the top of the stack. The engine then starts from `launch.registers`.
  Vm(std::shared_ptr<const guest::Image> image, const guest::Launch& launch, guest::Memory& memory);

  /// Serves `entry`, which the code has just reached. If that does not end the run, either the interpreter has taken
  /// over, or `registers` say where compiled code goes on.
  std::optional<Outcome> serve(RuntimeEntry entry, guest::Registers& registers, guest::Memory& memory);

  /// Serves the `syscall` that ends at rip, as Linux would if it had only `read`, `write` and `exit`.
  std::optional<Outcome> serveSystemCall(guest::Registers& registers, guest::Memory& memory);

  bool isInterpreting() const { return isInterpreting_; }
  /// Runs at least one statement, and no further than until about `fuel` is spent or compiled code is to go on.
  std::optional<Outcome> interpret(uint64_t fuel, guest::Registers& registers, guest::Memory& memory);

  /// Completes an outcome that the engine itself has met, such as a stack overflow, with the output and counters.
  /// If the program may misbehave, a fault is its own doing, and becomes the trap `bad_access`.
  Outcome conclude(Outcome outcome, const guest::Memory& memory) const;

  Counters counters(const guest::Memory& memory) const;
  const Output& output() const { return output_; }
  /// What has been printed to standard error.
  std::string_view errors() const { return library_.errors(); }
  const libc::Library& library() const { return library_; }
  /// The blocks from `malloc`.
  const libc::Arena& arena() const { return arena_; }
  /// How many times the library has called a comparison of the program's.
  uint64_t comparisons() const { return comparisons_; }
  const Heap& heap() const { return heap_; }
  /// There is none before the first deoptimisation.
  const std::optional<interp::Interpreter>& interpreter() const { return interpreter_; }
  /// The compiled frame that was last turned into interpreter frames.
  const std::optional<CompiledFrame>& lastDeoptimised() const { return lastDeoptimised_; }

 private:
  /// The machine, for the length of one request.
  struct Guest {
    guest::Registers& registers;
    guest::Memory& memory;
  };

  using Ending = std::optional<Outcome>;

  // services.cpp: entries that return to their caller, or end the run
  Ending provide(RuntimeEntry entry, Guest guest);
  Ending allocate(Guest guest);
  Ending print(RuntimeEntry entry, Guest guest);
  Outcome exit(Guest guest) const;
  RootWalk rootsOf(Guest guest);

  // library_calls.cpp: the C library
  void prepareLibrary(guest::Memory& memory);
  Ending enterLibrary(RuntimeEntry entry, Guest guest);
  Ending startLibraryCall(Guest guest);
  Ending resumeLibraryCall(Guest guest);
  libc::CallSite siteOfLibraryCall(LibraryId function, Guest guest) const;
  Ending followReply(const libc::Reply& reply, const MachineCaller& caller, Guest guest);
  static void returnFromLibrary(Type type, uint64_t value, Guest guest);
  Ending callComparison(const libc::Reply& reply, Guest guest);
  void abandonLibraryCalls(Guest guest);

  // system_calls.cpp
  Ending performSystemCall(Guest guest);

  // interpreted_calls.cpp: the interpreter as the caller of compiled code, and as its callee
  CallLayout layoutOfPresentCall() const;
  Ending callCompiled(Guest guest);
  bool hasRoomForTail(const CallLayout& call, Guest guest) const;
  CallLayout withRoomForAnyTail(CallLayout call) const;
  Ending passPresentArguments(const CallLayout& call, uint64_t rsp, Guest guest) const;
  Ending enterCallee(uint64_t address, Guest guest);
  Ending finishCall(Guest guest);
  void resumeInterpreter(Guest guest);
  Ending returnToCaller(const WideBits& result, Guest guest);

  // vm.cpp: the ways between compiled code and the interpreter
  Ending dispatch(RuntimeEntry entry, Guest guest);
  Ending deoptimise(const CompiledFrame& frame, Guest guest);
  bool isCaught(Type type, Guest guest) const;
  Ending throwAtCaller(uint64_t exception, Guest guest);
  std::optional<CompiledFrame> innermostFrame(Guest guest) const;
  std::optional<CompiledFrame> callingFrame(Guest guest) const;
  Ending concluded(Ending ending, Guest guest) const;

  std::shared_ptr<const guest::Image> image_;
  std::shared_ptr<const guest::Launch> launch_;
  Output output_;
  Heap heap_;
  Loans loans_;
  uint64_t stubAllocations_ = 0;
  uint64_t deopts_ = 0;

  libc::Library library_;
  libc::Arena arena_;
  uint64_t comparisons_ = 0;

  std::optional<interp::Interpreter> interpreter_;
  bool isInterpreting_ = false;
  std::vector<uint64_t> waiting_;          // see MachineStack::interpreted
  std::vector<uint64_t> destinations_;     // parallel to that: where the call is to write an aggregate result
  std::vector<uint64_t> resultAddresses_;  // by a deoptimised frame's depth: where its own caller wants one
  uint64_t exception_ = 0;                 // a root while a frame that catches it is deoptimised
  std::optional<CompiledFrame> lastDeoptimised_;
};

}  // namespace spillway::vm
