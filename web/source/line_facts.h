#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/front/sir/colouring.h"
#include "web/editor/text_buffer.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

constexpr uint32_t numberOfLine(size_t line) { return static_cast<uint32_t>(line + 1); }

/// What there is to show of one line of the file that is shown. Ranges count from its start.
struct LineFacts {
  struct Word {
    TextRange range;
    front::Role role;
    bool isLit;
  };

  struct Mark {
    TextRange range;
    bool isError;
    std::string_view message;
  };

  enum class Breakpoint : uint8_t { None, Set, Idle };

  static constexpr std::string_view kWhyIdle = "no code to stop at";

  static LineFacts of(const Workspace& workspace, size_t line);

  std::vector<Word> words;
  std::vector<Mark> marks;
  std::span<const std::string> notes;  // the optimiser's decisions
  Breakpoint breakpoint = Breakpoint::None;
  const DebugSession* run = nullptr;  // if it is at this line
  bool hasCode = false;
  bool isLit = false;
};

}  // namespace spillway::web
