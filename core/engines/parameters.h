#pragma once

#include <string>
#include <vector>

#include "core/engines/run.h"
#include "core/program/program.h"

/// What a call from outside passes. A function in assembly whose types nobody has stated takes whatever it is given: a
/// ptr for each array or string, and an i64 for anything else.
namespace spillway {

struct Parameter {
  std::string name;
  Type type = Type::None;
  program::SourceTypeId sourceType = kNo<program::SourceTypeId>;
};

/// `areLent` says of each argument that is given whether it is written as an array, a string or null.
std::vector<Parameter> parametersOf(const program::Function& function, const std::vector<bool>& areLent);
std::vector<Parameter> parametersOf(const program::Function& function, const Call& call);
Prototype prototypeOf(const program::Function& function, const Call& call);

/// How to give an untyped function other types, or nothing if it has its own.
std::string hintAtTypes(const program::Function& function);

}  // namespace spillway
