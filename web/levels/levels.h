#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/front/compile.h"
#include "core/inspect/code/report.h"

namespace spillway::web {

/// One text, compiled for each x86-64 level. Nothing is compiled until it is asked for, and then only once.
class Levels {
 public:
  static constexpr std::array<std::string_view, 3> kNames = {"v2", "v3", "v4"};
  static constexpr std::array<std::string_view, kNames.size()> kEncodings = {"SSE", "VEX", "EVEX"};

  struct Level {
    std::optional<inspect::FunctionReport> function;
    std::string refusal;  // why there is none

    /// "5 instructions, 21 B", or nothing.
    std::string size() const;
  };

  /// In the order of kNames. The compilation must have no errors.
  const std::array<Level, kNames.size()>& of(const std::shared_ptr<const front::CompiledSource>& compilation,
                                             FunctionId function, decode::Syntax syntax = decode::Syntax::Intel);

 private:
  std::shared_ptr<const front::CompiledSource> original_;
  std::array<std::shared_ptr<const front::CompiledSource>, kNames.size()> compilations_;
  FunctionId function_ = kNo<FunctionId>;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  std::array<Level, kNames.size()> levels_;
};

/// Whether any variable of a program has such a type.
bool usesTypeThat(bool (*holds)(Type), const program::Program& program);

}  // namespace spillway::web
