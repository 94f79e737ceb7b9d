#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/front/sir/syntax.h"
#include "core/front/source/unit.h"

namespace spillway::sir {

/// The ids that a tree's items have in a program, where other files may come before it. Classes and structs that two
/// files declare alike are one.
class Placement {
 public:
  /// Gives the builder the classes and structs. The tree's functions and data must be the next that it gets.
  Placement(const Tree& tree, const front::Joint& joint);

  const front::Joint& joint() const { return joint_; }

  FunctionId idOf(FunctionId own) const { return idAt<FunctionId>(firstFunction_ + indexOf(own)); }
  DataId idOf(DataId own) const { return idAt<DataId>(firstData_ + indexOf(own)); }

  Type placed(Type own) const;
  AggregateId placed(AggregateId own) const { return own == kNo<AggregateId> ? own : aggregates_[own]; }
  Prototype placed(Prototype own) const;

  /// Another file's prototype in the tree's ids. The failure is the name of a class or struct that the tree lacks.
  Result<Prototype> ownFor(Prototype others) const;

 private:
  void addClasses(const Classes& classes);
  void addAggregates(const Shapes& shapes);
  bool makeOwn(PassedType& others) const;

  front::Joint joint_;
  uint32_t firstFunction_;
  uint32_t firstData_;
  IdMap<ClassId, ClassId> classes_;
  IdMap<AggregateId, AggregateId> aggregates_;
};

}  // namespace spillway::sir
