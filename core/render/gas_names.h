#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "core/compile/compilation.h"

namespace spillway::render {

/// What a source calls each symbol and label: its own name where GNU's assembler allows that, and no other has it.
class GasNames {
 public:
  explicit GasNames(const Compilation& compilation);

  std::string of(Symbol symbol) const;
  /// With the label that is there, if one has been made.
  std::string of(Symbol symbol, int64_t addend) const;

  /// A label at an offset from a function's start, which may be among its constants. Only the first hint counts.
  const std::string& label(FunctionId function, uint32_t offset, std::string_view hint = {});
  /// Null if none has been made.
  const std::string* labelAt(FunctionId function, int64_t offset) const;

  /// Whether Intel's syntax would take one of them for a register or an operator.
  bool hasReservedWord() const;

 private:
  std::string claim(std::string_view wanted);

  const Compilation& compilation_;
  IdMap<FunctionId, std::string> functions_;
  IdMap<DataId, std::string> items_;
  std::map<std::pair<FunctionId, int64_t>, std::string> labels_;
  std::map<std::string, uint32_t> taken_;  // and how often each has been asked for
};

}  // namespace spillway::render
