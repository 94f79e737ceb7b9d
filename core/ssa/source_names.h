#pragma once

#include <string>
#include <unordered_map>

#include "core/program/program.h"

namespace spillway::ssa {

/// A name of its own for each variable and label of a function. In a Program, one may have none, or share another's.
class SourceNames {
 public:
  explicit SourceNames(const program::Program& program) : program_(program) {}

  const std::string& of(FunctionId function, VariableId variable) { return namesIn(function).variables[variable]; }
  const std::string& of(FunctionId function, program::LabelId label) { return namesIn(function).labels[label]; }

 private:
  struct Names {
    IdMap<VariableId, std::string> variables;
    IdMap<program::LabelId, std::string> labels;
  };

  const Names& namesIn(FunctionId function);

  const program::Program& program_;
  std::unordered_map<FunctionId, Names> known_;
};

}  // namespace spillway::ssa
