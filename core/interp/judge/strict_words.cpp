#include "core/interp/judge/strict_words.h"

#include <string_view>

#include <fmt/format.h>

#include "core/base/diagnostic.h"

namespace spillway::interp {
namespace {

class StrictWording {
 public:
  StrictWording(const Violation& violation, const StatementIndex& statements)
      : what_(violation),
        statements_(statements),
        program_(statements.program()),
        function_(statements.functionOf(violation.at.statement)) {}

  std::optional<std::string> deed() const {
    if (what_.is == Is::NotCharacter)
      return fmt::format("converts {} to a char, but Unicode has no such character", what_.offset);
    if (what_.is == Is::NoCells) return fmt::format("allocates {} cells, but a block needs at least 1", what_.offset);
    if (what_.is == Is::UnsetValue) return isOurs(what_.origin) ? std::optional(unsetValue()) : std::nullopt;
    if (what_.is == Is::Forgotten) return fmt::format("{} a block that was freed long ago", verb());
    if (!what_.object || !isOurs(what_.object->made.statement)) return std::nullopt;
    switch (what_.is) {
      case Is::OutOfBounds:
        return fmt::format("{} cell {} of {}, which is out of bounds", verb(), cell(), block());
      case Is::UnsetMemory:
        return fmt::format("loads cell {} of {}, which is uninitialised: no store has set it", cell(), block());
      case Is::Dead:
        return fmt::format("{} {}, which was {}freed{}", verb(), block(), what_.use == Use::Free ? "already " : "",
                           onLineOf(what_.object->ended.statement));
      case Is::NotBlock:
        return fmt::format("frees a pointer to cell {} of {}, but only one to cell 0 can be freed", cell(), block());
      case Is::Leak:
        return fmt::format("ends the program with a leak: {}{} never freed", block(),
                           what_.size == 1 ? " was" : fmt::format(" and {} were", counted(what_.size - 1, "other")));
      default:
        return std::nullopt;
    }
  }

 private:
  using Is = Violation::Is;

  bool isOurs(StatementId id) const { return id != kNo<StatementId> && statements_.functionOf(id).isStrict; }

  std::string onLineOf(StatementId id) const {
    const Line line = program_.lineOf(statements_[id].position);
    return line.exists() ? " on line " + program_.nameOf(line) : "";
  }

  std::string_view verb() const {
    if (what_.use == Use::Free) return "frees";
    if (what_.use == Use::Write) return "stores to";
    return what_.is == Is::OutOfBounds ? "loads" : "loads from";
  }

  // It is the last argument of the call that an `alloc` is.
  int64_t cellSize() const {
    const StatementId made = what_.object->made.statement;
    return static_cast<int64_t>(statements_.functionOf(made).operandsOf(statements_[made]).back().bits);
  }

  int64_t cell() const { return what_.offset / cellSize(); }

  std::string block() const {
    return fmt::format("a block ({}, allocated{})",
                       counted(what_.object->size / static_cast<size_t>(cellSize()), "cell"),
                       onLineOf(what_.object->made.statement));
  }

  std::string unsetValue() const {
    const program::Statement& user = statements_[what_.at.statement];
    const program::Statement& origin = statements_[what_.origin];
    const program::Function& home = statements_.functionOf(what_.origin);
    const program::Variable& source = home.variables[origin.result.variable];
    if (user.op == Op::Ret && user.position == origin.position) {
      return fmt::format("leaves {} without a result, but its type is {}", inQuotes(function_.name),
                         program_.sourceTypes[function_.resultSourceType].name);
    }
    if (home.leavesUnassigned(origin) && source.isShadow)
      return fmt::format("gets {}, but no 'set' has given it a value", nameOf(user.result.variable, source));
    const std::string name = nameOf(what_.variable, source);
    if (home.leavesUnassigned(origin)) return fmt::format("uses {}, which is undefined: nothing has assigned it", name);
    if (origin.isInstruction)
      return fmt::format("uses {}, whose value is from the 'undef'{} and may only be copied", name,
                         onLineOf(what_.origin));
    if (!source.isShown()) return fmt::format("uses {}, which got no such value{}", name, onLineOf(what_.origin));
    return fmt::format("uses {} as {}, but it got another type{}", name, program_.typeNameOf(source),
                       onLineOf(what_.origin));
  }

  /// A temporary is called after the variable that it was computed from.
  std::string nameOf(VariableId variable, const program::Variable& source) const {
    const bool hasName = variable != kNo<VariableId> && !function_.variables[variable].name.empty();
    const std::string& name = hasName ? function_.variables[variable].name : source.name;
    return name.empty() ? "a variable" : inQuotes(name);
  }

  const Violation& what_;
  const StatementIndex& statements_;
  const program::Program& program_;
  const program::Function& function_;
};

}  // namespace

std::optional<std::string> describeStrictDeed(const Violation& violation, const StatementIndex& statements) {
  if (!statements.functionOf(violation.at.statement).isStrict) return std::nullopt;
  return StrictWording(violation, statements).deed();
}

}  // namespace spillway::interp
