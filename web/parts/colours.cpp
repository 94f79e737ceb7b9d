#include "web/parts/colours.h"

#include "web/ui/theme.h"

namespace spillway::web {

ImU32 colourOf(front::Role role) {
  using enum front::Role;
  switch (role) {
    case Keyword:
      return palette().violet;
    case Operation:
      return palette().blue;
    case Type:
      return palette().teal;
    case Label:
      return palette().pink;
    case Function:
      return palette().yellow;
    case Number:
      return palette().orange;
    case String:
      return palette().green;
    case Symbol:
      return palette().muted;
    case Comment:
      return palette().faint;
    case Invalid:
      return palette().red;
    case Variable:
      break;
  }
  return palette().text;
}

ImU32 colourOf(decode::FieldKind kind) {
  using enum decode::FieldKind;
  switch (kind) {
    case Prefix:
      return palette().pink;
    case Rex:
    case Vex:
    case Evex:
      return palette().violet;
    case Opcode:
      return palette().blue;
    case ModRm:
      return palette().teal;
    case Sib:
      return palette().green;
    case Displacement:
      return palette().yellow;
    case Immediate:
      break;
  }
  return palette().orange;
}

ImU32 colourOf(SlotRole role) {
  using enum SlotRole;
  switch (role) {
    case ReturnAddress:
      return palette().violet;
    case SavedRegister:
      return palette().blue;
    case Spill:
    case Local:
      return palette().orange;
    case StackArray:
    case AlignedArray:
    case ArrayRecord:
      return palette().green;
    case Lock:
    case Rescue:
      return palette().pink;
    case Outgoing:
    case Argument:
    case Home:
    case Received:
      return palette().teal;
    case Padding:
      break;
  }
  return palette().faint;
}

ImU32 colourOf(const DebugSession& session) {
  return session.hasFailed() || !session.violations().empty() ? palette().red : palette().yellow;
}

std::pair<draw::Icon, ImU32> markFor(const std::optional<Verdict>& verdict) {
  if (!verdict) return {draw::Icon::Dots, palette().muted};
  if (verdict->is == Verdict::Is::Passed) return {draw::Icon::Tick, palette().green};
  if (verdict->is == Verdict::Is::Failed) return {draw::Icon::Cross, palette().red};
  return {draw::Icon::Dash, palette().yellow};
}

std::pair<draw::Icon, ImU32> markFor(TestSummary::Is summary) {
  using enum TestSummary::Is;
  if (summary == Errors || summary == Failed) return {draw::Icon::Cross, palette().red};
  if (summary == Running) return {draw::Icon::Dots, palette().muted};
  if (summary == Passed) return {draw::Icon::Tick, palette().green};
  return {draw::Icon::Dash, summary == Skipped ? palette().yellow : palette().faint};
}

}  // namespace spillway::web
