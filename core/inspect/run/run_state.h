#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/inspect/run/stops.h"

/// A run of the stepper in the source's terms. The stepper knows nothing of the compiler, so this joins the two, by
/// the table of locations alone.
namespace spillway::inspect {

/// One call of a function of the source.
struct Frame {
  enum class Is : uint8_t { Compiled, Inlined, Interpreted };

  Is is = Is::Compiled;
  FunctionId function{};
  Line line;               // in an outer frame, that of its `call`
  uint32_t statement = 0;  // that is under way or else, at a header or a label, the next
  program::ScopeId scope{};
  uint32_t call = 0;    // the Activation that it belongs to
  uint32_t number = 0;  // the interpreter's for it, or else its FrameId in the code's table

  bool isInterpreted() const { return is == Is::Interpreted; }
};

/// One of the machine's calls. It stands for several frames if functions were inlined into it.
struct Activation {
  Slice frames;                              // the outermost first
  uint64_t returnSlot = 0;                   // where its return address is
  const object::Locations* table = nullptr;  // none once it has been deoptimised, and the rest is then void
  CodePlace code;                            // that runs next, that has trapped, or that is its `call`
  object::Moment moment{};
  RegisterSet saved;        // its caller's values of these are in its slots
  bool isAssembly = false;  // then its table has only lines, and only the run tells what it has saved

  bool isInterpreted() const { return table == nullptr; }
};

/// Where some bits are at present. An Address is nowhere: its users compute it for themselves.
struct Storage {
  enum class Is : uint8_t { Register, Stack, Heap, Data, Constant, Address, Virtual, Interpreter };

  Is is = Is::Register;
  Reg reg = Reg::None;
  uint64_t address = 0;  // in memory. Data is all of that but the stack and the collector's heap
  uint32_t size = 0;     // of the value

  bool isMemory() const { return is == Is::Stack || is == Is::Heap || is == Is::Data; }
  bool operator==(const Storage&) const = default;
};

/// The calls that a machine is in. There may be hundreds of thousands, so what each holds is worked out only when it
/// is asked for: see variables.h, owners.h and roots.h. It is good until the machine moves.
class RunState {
 public:
  /// At one of the machine's stops, or else just before its next step.
  RunState(const Compilation& compilation, const stepper::Machine& machine, std::optional<Stop> stop = std::nullopt);

  const Compilation& compilation() const { return *compilation_; }
  const program::Program& program() const { return compilation_->program(); }
  const stepper::Machine& machine() const { return *machine_; }
  const std::optional<Stop>& stop() const { return stop_; }

  /// By depth, so the outermost first. There are none once the run has returned; after a trap they are as they were.
  std::span<const Frame> frames() const { return frames_; }
  std::span<const Activation> activations() const { return activations_; }
  const Activation& activationOf(size_t depth) const { return activations_[frames_[depth].call]; }
  const program::Function& functionOf(size_t depth) const { return program().functions[frames_[depth].function]; }
  /// The instruction that runs next, or that has trapped; none while the interpreter runs, or after the return.
  std::optional<CodePlace> nextInstruction() const;

  /// Where the value is that a call has in a register: there, or in the slot of a callee that has saved it. A
  /// callee in assembly may have lost it.
  std::optional<Storage> storageOf(Reg reg, uint32_t size, size_t call) const;
  /// Whether a call of assembly has put something else in a callee-saved register, and has not put it back.
  bool hasDisplaced(Reg reg, size_t call) const;
  /// The address of an offset in a call's frame, whether the frame exists yet or not.
  uint64_t addressOf(int64_t offset, size_t call) const;
  /// What a call has in rsp, or will have when its callee has returned.
  uint64_t rspOf(size_t call) const;
  /// Whether some bits are an address in the code or the data. With assembly, those are low enough to pass for numbers.
  bool isAddressInProgram(uint64_t bits) const;
  /// From a register or from memory, if that is within reach.
  std::optional<WideBits> read(const Storage& storage, Type type) const;

 private:
  bool isInterpreted(size_t call) const;
  bool addInterpreted(size_t call, uint32_t& nextNumber);
  bool addCompiled(size_t call);
  std::optional<Storage> savedByAssembly(Reg reg, uint32_t size, size_t call) const;
  Frame frameAt(const Site& site, const object::Locations& table, size_t call) const;

  const Compilation* compilation_;
  const stepper::Machine* machine_;
  std::optional<Stop> stop_;
  std::vector<Frame> frames_;
  std::vector<Activation> activations_;
};

}  // namespace spillway::inspect
