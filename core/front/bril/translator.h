#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "core/front/bril/syntax.h"
#include "core/program/builder.h"

namespace spillway::bril {

/// Gives a Builder the functions of one file.
class Translator {
 public:
  using PositionOf = std::function<PositionId(Span)>;

  Translator(program::Builder& builder, PositionOf positionOf)
      : builder_(builder), positionOf_(std::move(positionOf)) {}

  /// With its parameters.
  FunctionId declare(const Function& function);
  /// The function must have been checked.
  void define(const Function& function, FunctionId id);

 private:
  class Body;

  program::SourceTypeId sourceTypeOf(ValueType type);
  /// A constant with these characters and a 0.
  DataId stringOf(const std::string& characters, PositionId position);

  program::Builder& builder_;
  PositionOf positionOf_;
  std::map<ValueType, program::SourceTypeId> sourceTypes_;
  std::map<std::string, DataId> strings_;
};

}  // namespace spillway::bril
