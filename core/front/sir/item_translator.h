#pragma once

#include <string>
#include <string_view>

#include "core/front/sir/globals.h"
#include "core/front/sir/placement.h"
#include "core/front/sir/syntax.h"
#include "core/front/source/unit.h"

namespace spillway::sir {

/// Gives the builder all that lies outside the bodies of functions.
class ItemTranslator {
 public:
  ItemTranslator(const Tree& tree, const front::Joint& joint);

  void declare();
  void defineData(Globals& globals);

  program::Builder& builder() const { return joint_.builder; }
  const Placement& placement() const { return placement_; }
  PositionId at(Span span, LineStart line) const {
    return builder().at({joint_.file, line.number, span.offset - line.start + 1});
  }
  program::SourceTypeId sourceTypeOf(ShapeId shape) const { return sourceTypes_[shape]; }
  const Shapes& shapes() const { return tree_.shapes; }

  /// Makes a constant of the characters and a final 0.
  DataId addString(std::string_view text, PositionId position);

 private:
  program::SourceType describe(ShapeId id) const;
  void declareFunction(const Function& function);
  void define(DataId id, Globals& globals);

  const Tree& tree_;
  front::Joint joint_;
  Placement placement_;
  IdMap<ShapeId, program::SourceTypeId> sourceTypes_;
  uint32_t stringCount_ = 0;
};

}  // namespace spillway::sir
