#include "web/variables/frame_words.h"

#include <fmt/format.h>

namespace spillway::web {

std::string placeOfFrame(const DebugSession& session, size_t depth) {
  const inspect::RunState& state = session.state();
  const std::string line = state.program().nameOf(state.frames()[depth].line);
  if (depth + 1 < state.frames().size()) return fmt::format("waits at line {}", line);
  if (session.hasFailed()) return fmt::format("failed at line {}", line);
  const bool isAhead = state.stop() && state.stop()->isAhead();
  return fmt::format("is at line {}{}", line, isAhead ? ", ahead of its turn" : "");
}

Subject lineOfFrame(const inspect::RunState& state, size_t depth) {
  const inspect::Frame& frame = state.frames()[depth];
  const FunctionId host = frame.isInterpreted() ? frame.function : state.activationOf(depth).code.function;
  return {Subject::Is::Line, host, frame.line.number()};
}

}  // namespace spillway::web
