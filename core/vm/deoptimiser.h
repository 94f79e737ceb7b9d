#pragma once

#include <optional>
#include <vector>

#include "core/interp/interpreter.h"
#include "core/runtime/compiled_frame.h"

namespace spillway::vm {

/// Reads the values of a compiled frame's state out of the machine's registers and slots.
class Deoptimiser {
 public:
  /// The frame is the innermost one on the stack.
  Deoptimiser(const CompiledFrame& frame, const Metadata& metadata, guest::Registers& registers, guest::Memory& memory)
      : frame_(frame), table_(frame.table()), metadata_(metadata), registers_(registers), memory_(memory) {}

  /// Whether one of the frame's calls catches an exception of this type.
  bool catches(Type type) const;

  /// Releases the locks of a frame that a throw passes.
  void releaseLocks();

  /// Allocates the objects that were optimised away, and says whether there was room. It may collect.
  bool materialise(Heap& heap, const RootWalk& roots);

  /// Adds an interpreter frame for each recorded one, and says whether there was room. Their objects must exist.
  bool buildFrames(interp::Interpreter& interpreter);

 private:
  std::span<const RecordedValue> valuesOf(Slice slice) const { return slice.of(table_.values); }
  WideBits readWhole(const RecordedValue& value) const;
  uint64_t read(const RecordedValue& value) const { return readWhole(value)[0]; }
  bool buildFrame(const FrameRecord& record, bool isOutermost, interp::Interpreter& interpreter);
  bool handOverSlot(const RecordedValue& local, const program::Variable& slot, interp::Interpreter& interpreter) const;
  bool lacksLocals(const FrameRecord& record) const;
  void resume(const FrameRecord& innermost, interp::Interpreter& interpreter) const;

  CompiledFrame frame_;
  const SafepointTable& table_;
  const Metadata& metadata_;
  guest::Registers& registers_;
  guest::Memory& memory_;
  std::vector<uint64_t> objects_;  // parallel to the safepoint's
};

}  // namespace spillway::vm
