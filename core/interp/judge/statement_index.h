#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/interp/judge/shadow.h"
#include "core/program/program.h"

namespace spillway::interp {

/// Numbers a program's statements, so that four bytes say where something was done.
class StatementIndex {
 public:
  explicit StatementIndex(const program::Program& program) : program_(program) {
    for (const program::Function& function : program.functions) {
      firsts_.push_back(count_);
      count_ += static_cast<uint32_t>(function.statements.size());
    }
  }

  StatementId idOf(FunctionId function, uint32_t statement) const {
    return StatementId{firsts_[indexOf(function)] + statement};
  }
  const program::Function& functionOf(StatementId id) const { return program_.functions[holderOf(id)]; }
  const program::Statement& operator[](StatementId id) const {
    return functionOf(id).statements[indexOf(id) - firsts_[indexOf(holderOf(id))]];
  }
  size_t count() const { return count_; }
  const program::Program& program() const { return program_; }

 private:
  FunctionId holderOf(StatementId id) const {
    return idAt<FunctionId>(std::upper_bound(firsts_.begin(), firsts_.end(), indexOf(id)) - firsts_.begin() - 1);
  }

  const program::Program& program_;
  std::vector<uint32_t> firsts_;
  uint32_t count_ = 0;
};

}  // namespace spillway::interp
