#include "core/interp/judge/violation.h"

#include <string_view>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/interp/judge/strict_words.h"

namespace spillway::interp {
namespace {

std::string bytesText(uint64_t count) { return fmt::format("{} byte{}", count, count == 1 ? "" : "s"); }

std::string_view verbFor(Use use) {
  switch (use) {
    case Use::Read:
      return "reads";
    case Use::Write:
      return "writes to";
    case Use::Free:
      return "frees";
    case Use::Call:
      return "calls";
    case Use::Release:
      return "releases";
    case Use::Measure:
      return "takes the length of";
    case Use::TakeArgument:
      return "takes one of";
    case Use::Branch:
      return "branches on";
    case Use::Object:
      return "uses";
    case Use::Index:
      return "indexes with";
    case Use::Length:
      return "takes a length from";
    case Use::Divisor:
      return "divides by";
    case Use::Output:
      return "prints";
    case Use::Result:
    case Use::Elements:
      return "ends the run by returning";
    case Use::Order:
      return "answers a comparison with";
    case Use::Argument:
      break;
  }
  return "is given";
}

class Wording {
 public:
  Wording(const Violation& violation, const StatementIndex& statements)
      : what_(violation), statements_(statements), program_(statements.program()) {}

  std::string sentence() const {
    if (const auto strict = describeStrictDeed(what_, statements_))
      return fmt::format("{} {}", lineOrFunction(), *strict);
    if (what_.is != Violation::Is::Complaint) return fmt::format("{} {}", actor(), deed());
    const Line line = lineOf(what_.at.statement);
    return line.exists() ? fmt::format("on line {}, {}", program_.nameOf(line), what_.complaint) : what_.complaint;
  }

 private:
  using Is = Violation::Is;
  using Kind = ObjectFacts::Is;

  // A graded program's driver has no lines, since they would mean nothing to the student.
  std::string onLine(Line line) const { return line.exists() ? " on line " + program_.nameOf(line) : ""; }

  std::string since(std::string_view event, Line line) const {
    return line.exists() ? fmt::format(", {}{}", event, onLine(line)) : "";
  }

  Line lineOf(StatementId id) const {
    return id == kNo<StatementId> ? Line() : program_.lineOf(statements_[id].position);
  }

  std::string actor() const {
    return what_.at.by == kNo<LibraryId> ? lineOrFunction()
                                         : symbolOf(what_.at.by).name + onLine(lineOf(what_.at.statement));
  }

  std::string lineOrFunction() const {
    const Line line = lineOf(what_.at.statement);
    return line.exists() ? "line " + program_.nameOf(line) : inQuotes(statements_.functionOf(what_.at.statement).name);
  }

  std::string deed() const {
    const std::string_view verb = verbFor(what_.use);
    switch (what_.is) {
      case Is::Null:
        return fmt::format("{} {}", pointerVerb(), nullPointer());
      case Is::Wild:
        return fmt::format("{} {}, which points at nothing", pointerVerb(), pointer());
      case Is::Forgotten:
        return fmt::format("{} {}, which points at nothing now: it seems to be the address of {}", pointerVerb(),
                           pointer(), forgotten());
      case Is::OutOfBounds:
        return outOfBounds();
      case Is::Dead:
        return fmt::format("{} {}, {}", verb, object(), ending());
      case Is::Constant:
        return fmt::format("writes to {}, which cannot be changed", object());
      case Is::NotMemory:
        return fmt::format("{} {}, which is not data", verb, object());
      case Is::NotBlock:
        return notBlock();
      case Is::NotFunction:
        return fmt::format("calls {}, which is not a function", place());
      case Is::WrongType:
        return fmt::format("calls {} as {}, but it is {}", object(), program_.nameOf(what_.called),
                           program_.nameOf(what_.expected));
      case Is::NotVaList:
        return "takes an argument from a va_list that va_start has not filled, or that a function like vprintf has "
               "used up";
      case Is::NoArgumentLeft:
        return fmt::format("takes more than {}: the call passed {}", object(), what_.object->size);
      case Is::WrongArgument:
        if (!what_.object)
          return fmt::format("is given the struct {} as argument {}, where it takes {}", program_.nameOf(what_.passed),
                             what_.offset + 1, program_.nameOf(what_.wanted));
        return fmt::format("takes number {} of {} as {}, but it was passed as {}", what_.offset + 1, object(),
                           program_.nameOf(what_.wanted), program_.nameOf(what_.passed));
      case Is::Overlap:
        return fmt::format("copies {} from offset {} to offset {} of {}, and the two overlap; memmove allows that",
                           bytesText(what_.size), what_.offset, what_.otherOffset, object());
      case Is::UnsetValue:
        return unsetValue();
      case Is::UnsetMemory:
      case Is::Complaint:
      case Is::NotCharacter:
      case Is::NoCells:
      case Is::Leak:
        break;
    }
    const bool isOwn = what_.origin == what_.object->made.statement;
    return fmt::format("reads byte {} of {}, which was never set{}", what_.offset, object(), isOwn ? "" : origin());
  }

  std::string_view pointerVerb() const {
    if (what_.use == Use::Read) return "reads through";
    return what_.use == Use::Write ? "writes through" : verbFor(what_.use);
  }

  /// Quoted, or nothing for a temporary.
  std::string variableName() const {
    if (what_.variable == kNo<VariableId>) return "";
    const std::string& name = statements_.functionOf(what_.at.statement).variables[what_.variable].name;
    return name.empty() ? "" : inQuotes(name);
  }

  std::string pointer() const {
    const std::string name = variableName();
    if (name.empty()) return fmt::format("the address {:#x}", what_.address);
    return fmt::format("{} ({:#x})", name, what_.address);
  }

  std::string nullPointer() const {
    const std::string name = variableName();
    const std::string moved = what_.address == 0 ? "" : fmt::format(" plus {}", static_cast<int64_t>(what_.address));
    return name.empty() ? "a null pointer" + moved : fmt::format("{}, which is null{}", name, moved);
  }

  std::string_view forgotten() const {
    const bool isBlock = ObjectTable::regionOf(ObjectTable::numberAt(what_.address)) == Region::Heap;
    return isBlock ? "a block that was freed long ago" : "a slot whose life ended long ago";
  }

  std::string outOfBounds() const {
    const bool isBefore = what_.offset < 0;
    return fmt::format("{} {} of {}: {} at offset {}", what_.use == Use::Write ? "writes" : "reads",
                       isBefore ? "before the start" : "past the end", object(), bytesText(what_.size), what_.offset);
  }

  std::string notBlock() const {
    if (what_.object->is != Kind::Block) return fmt::format("frees {}, which did not come from malloc", place());
    return fmt::format("frees {}, but only a block's start can be freed", place());
  }

  std::string place() const {
    return what_.offset == 0 ? object() : fmt::format("offset {} of {}", what_.offset, object());
  }

  std::string object() const {
    const ObjectFacts& facts = *what_.object;
    switch (facts.is) {
      case Kind::Data:
      case Kind::Constant:
        return data(facts);
      case Kind::Function:
        return "the function " + inQuotes(program_.functions[FunctionId{facts.subject}].name);
      case Kind::LibraryData:
        return fmt::format("the library's {} ({})", inQuotes(symbolOf(LibraryId{facts.subject}).name),
                           bytesText(facts.size));
      case Kind::LibraryFunction:
        return "the library's function " + inQuotes(symbolOf(LibraryId{facts.subject}).name);
      case Kind::Slot:
        return slot(facts);
      case Kind::Variadics:
        return variadics(facts);
      case Kind::Block:
        break;
    }
    if (facts.made.by == kNo<LibraryId>) return fmt::format("an argument of the run ({})", bytesText(facts.size));
    return fmt::format("a block ({}, made by {}{})", bytesText(facts.size), symbolOf(facts.made.by).name,
                       onLine(lineOf(facts.made.statement)));
  }

  std::string data(const ObjectFacts& facts) const {
    const program::Data& item = program_.data[DataId{facts.subject}];
    // No source can write such a name: it is one that a front end has given to a string.
    const bool isString = item.name.starts_with('.');
    const std::string name =
        isString ? "a string" : fmt::format("the {} {}", item.isConstant ? "constant" : "data", inQuotes(item.name));
    return fmt::format("{} ({}{})", name, bytesText(facts.size), since("declared", program_.lineOf(item.position)));
  }

  std::string variadics(const ObjectFacts& facts) const {
    const Line line = lineOf(facts.made.statement);
    const std::string call = !line.exists() ? "" : fmt::format(" (called{})", onLine(line));
    return fmt::format("the further arguments of {}{}", inQuotes(program_.functions[facts.function].name), call);
  }

  std::string slot(const ObjectFacts& facts) const {
    const program::Function& function = program_.functions[facts.function];
    const program::Variable& variable = function.variables[VariableId{facts.subject}];
    const bool isParameter = variable.aggregate != kNo<AggregateId>;
    const std::string name =
        variable.name.empty() ? "a temporary"
                              : fmt::format("the {} {}", isParameter ? "parameter" : "slot", inQuotes(variable.name));
    const Line line = isParameter ? program_.lineOf(function.position) : lineOf(facts.made.statement);
    return fmt::format("{} of {} ({}{})", name, inQuotes(function.name), bytesText(facts.size), since("made", line));
  }

  std::string ending() const {
    const ObjectFacts& facts = *what_.object;
    const std::string where = onLine(lineOf(facts.ended.statement));
    const std::string_view already = what_.use == Use::Free || what_.use == Use::Release ? "already " : "";
    switch (facts.life) {
      case ObjectFacts::Life::Freed: {
        const std::string& by = symbolOf(facts.ended.by).name;
        return fmt::format("which was {}freed{}{}", already, by == "free" ? "" : " by " + by, where);
      }
      case ObjectFacts::Life::Released:
        return fmt::format("which was {}released{}", already, where);
      case ObjectFacts::Life::Thrown:
        return "after a throw has left that function" + where;
      case ObjectFacts::Life::TailCalled:
        return "after a tail call has left that function" + where;
      case ObjectFacts::Life::Returned:
      case ObjectFacts::Life::Live:
        break;
    }
    return "after that function has returned" + where;
  }

  std::string unsetValue() const {
    if (what_.use == Use::Argument)
      return fmt::format("is given a value that was never set, as argument {}{}", what_.offset + 1, origin());
    if (what_.use == Use::Elements)
      return fmt::format("ends the run by returning an array whose element {} was never set{}", what_.offset, origin());
    const std::string name = variableName();
    const std::string_view noun =
        what_.use == Use::Read || what_.use == Use::Write || what_.use == Use::Call ? "a pointer" : "a value";
    if (name.empty()) return fmt::format("{} {} that was never set{}", pointerVerb(), noun, origin());
    if (isOwnOrigin())
      return fmt::format("{} {}, which was left unset{}", pointerVerb(), name, onLine(lineOf(what_.origin)));
    return fmt::format("{} {}, whose value was never set{}", pointerVerb(), name, origin());
  }

  bool isOwnOrigin() const {
    return what_.origin != kNo<StatementId> && statements_[what_.origin].op == Op::LeaveUnset &&
           &statements_.functionOf(what_.origin) == &statements_.functionOf(what_.at.statement) &&
           statements_[what_.origin].result.variable == what_.variable;
  }

  std::string origin() const {
    if (what_.origin == kNo<StatementId>) return "";
    const program::Statement& statement = statements_[what_.origin];
    const Line line = lineOf(what_.origin);
    if (isCall(statement.op)) return ": it comes from a block that was allocated" + onLine(line);
    const std::string& name = statements_.functionOf(what_.origin).variables[statement.result.variable].name;
    const bool isSlot = statement.op == Op::Slot;
    const std::string source = name.empty() ? "a temporary" : (isSlot ? "the slot " : "") + inQuotes(name);
    return fmt::format(": it comes from {}{}", source, since(isSlot ? "made" : "left unset", line));
  }

  const Violation& what_;
  const StatementIndex& statements_;
  const program::Program& program_;
};

}  // namespace

std::string describe(const Violation& violation, const StatementIndex& statements) {
  return Wording(violation, statements).sentence();
}

}  // namespace spillway::interp
