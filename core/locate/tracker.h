#pragma once

#include <cstdint>
#include <span>

#include "core/locate/knowledge.h"
#include "core/locate/locate.h"
#include "core/locate/schedule.h"

namespace spillway::locate {

/// What the code and the trails do to what is known.
class Tracker {
 public:
  Tracker(const Compiled& compiled, object::Chronicle& chronicle);

  Values values;
  Knowledge known;

  /// What a trail's name for a value stands for at present.
  ValueId valueOf(lir::VReg name);
  bool isStackArray(LocalId local) const;

  /// The parameters are where the convention has them, and nothing else is assigned.
  void enterFunction();
  void pass(Step step);
  void make(const regalloc::Move& move);
  // The two halves of an instruction. A callee runs between them.
  void clobber(uint32_t index);
  void define(uint32_t index);
  /// Gives the phis of the block that this one jumps to their inputs.
  void leave(lir::BlockId block);

 private:
  void receive(size_t parameter);
  void start(const Point& point);
  void enterInlined(const Point& entry);
  void resetFrame(FrameId frame, ValueId value);
  void read(uint32_t index);
  void write(uint32_t index, PointId point);
  void renewHome(uint32_t index);
  void renewObject(uint32_t index, bool isCertain);
  void collectAt(lir::SafepointId safepoint);
  ValueId valueDefinedAs(lir::VReg vreg);

  const lir::Function& function_;
  const lir::Trails& trails_;
  const regalloc::Allocation& allocation_;
  IdMap<LocalId, lir::SlotId> homes_;  // of the stack arrays and, with locals=stack, of all variables
};

}  // namespace spillway::locate
