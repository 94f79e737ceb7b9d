#pragma once

#include <span>

#include "core/program/program.h"
#include "core/ssa/compiled_region.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// The builder's part in the trails. It does nothing for a function that is not being described.
class TrailWriter {
 public:
  TrailWriter(const program::Function& source, Function& function) : source_(source), function_(function) {}

  /// Has the function keep trails.
  void start(FunctionId id, const IdMap<program::BlockId, std::optional<Stretch>>& region);

  // Each adds a point to a block.
  void enter();
  void passLabel(BlockId block, const program::Label& label);
  void run(BlockId block, const program::Statement& statement, const IdMap<VariableId, ValueId>& current);

  // These are about the latest point. In a strict function a variable may lack a value where it is live, and only an
  // instruction that reads or writes it vouches for its having one.
  PointId point() const { return point_; }
  void read(VariableId variable, ValueId value);
  void write(VariableId variable, ValueId value);
  /// A slot that is made is written with no value. One that is released is written with null.
  void release(VariableId slot) { write(slot, function_.constant(Type::Ptr, 0)); }

 private:
  void findUnsetVariables();
  void add(BlockId block, Point::Is is, Site site);
  void bind(Slice Point::*bindings, VariableId variable, ValueId value) {
    if (function_.trails.areKept()) addBinding(bindings, variable, value);
  }
  void addBinding(Slice Point::*bindings, VariableId variable, ValueId value);

  const program::Function& source_;
  Function& function_;
  PointId point_{};
  const program::Statement* statement_ = nullptr;  // of that point
  IdMap<VariableId, bool> mayBeUnset_;
};

}  // namespace spillway::ssa
