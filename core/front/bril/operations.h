#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/front/bril/types.h"
#include "core/ir/op_table.h"

namespace spillway::bril {

/// Operations that are checked and translated alike.
enum class Form : uint8_t {
  Compute,  // one operation of the IR, on arguments of one type
  Not,
  Const,
  Id,
  Set,
  Get,
  Phi,
  Undef,
  Print,
  Nop,
  Call,
  Jump,
  Branch,
  Return,
  Alloc,
  Free,
  Load,
  Store,
  PointerAdd,
};

struct OperationInfo {
  static constexpr uint8_t kAnyNumber = UINT8_MAX;

  std::string_view name;
  std::string_view usage;    // `x: int = add a b;`
  std::string_view summary;  // a sentence
  Form form = Form::Compute;
  uint8_t arguments = 0;

  // Of Form::Compute and Form::Not.
  Op op = Op::Copy;
  ValueType takes = ValueType::Int;
  ValueType gives = ValueType::Int;

  /// A call does or does not.
  bool givesValue() const { return usage.find('=') != std::string_view::npos; }
  bool endsBlock() const { return form == Form::Jump || form == Form::Branch || form == Form::Return; }
  bool copies() const { return form == Form::Id || form == Form::Set || form == Form::Get || form == Form::Phi; }
};

std::span<const OperationInfo> operations();
/// Null if there is none.
const OperationInfo* operationNamed(std::string_view name);

}  // namespace spillway::bril
