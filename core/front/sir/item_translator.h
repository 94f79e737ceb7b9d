#pragma once

#include <string>
#include <string_view>

#include "core/front/sir/globals.h"
#include "core/front/sir/syntax.h"
#include "core/program/builder.h"

namespace spillway::sir {

/// Gives the builder all that lies outside the bodies of functions. It is new, so the ids of classes, structs, data and
/// functions stay as they are.
class ItemTranslator {
 public:
  ItemTranslator(const Tree& tree, Globals& globals, program::Builder& builder, FileId file);

  void translate();

  program::Builder& builder() const { return builder_; }
  PositionId at(Span span, Line line) const { return builder_.at({file_, line.number, span.offset - line.start + 1}); }
  program::SourceTypeId sourceTypeOf(ShapeId shape) const { return sourceTypes_[shape]; }
  const Shapes& shapes() const { return tree_.shapes; }

  /// Makes a constant of the characters and a final 0.
  DataId addString(std::string_view text, PositionId position);

 private:
  void addShapes();
  program::SourceType describe(ShapeId id) const;
  void define(DataId id);

  const Tree& tree_;
  Globals& globals_;
  program::Builder& builder_;
  FileId file_;
  IdMap<ShapeId, program::SourceTypeId> sourceTypes_;
  uint32_t stringCount_ = 0;
};

}  // namespace spillway::sir
