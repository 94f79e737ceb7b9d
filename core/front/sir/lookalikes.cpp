#include "core/front/sir/lookalikes.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/name_table.h"
#include "core/base/words.h"
#include "core/front/sir/lexer.h"

namespace spillway::sir {
namespace {

/// `p.next.value` is the member `next` of the holder `p`.
struct DottedName {
  std::string_view holder;
  std::string_view member;
};

DottedName splitAtDot(std::string_view name) {
  const size_t dot = name.find('.');
  if (dot == std::string_view::npos) return {};
  const std::string_view rest = name.substr(dot + 1);
  return {name.substr(0, dot), rest.substr(0, rest.find('.'))};
}

bool reachesFieldsByAddress(const Variable& variable) { return variable.holdsStructs() || isPointer(variable.type); }

/// `Node.next`, by the first struct that has such a field.
std::string fieldOfSomeStruct(const Tree& tree, std::string_view member) {
  for (const ShapeId id : tree.shapes.named()) {
    std::string field = fmt::format("{}.{}", tree.shapes[id].name, member);
    if (tree.shapes.fieldNamed(field)) return field;
  }
  return fmt::format("Struct.{}", member);
}

class LookalikeFinder {
 public:
  LookalikeFinder(const Function& function, const Tree& tree, Diagnostics& diagnostics)
      : function_(function), tree_(tree), diagnostics_(diagnostics) {}

  void run() {
    const auto isDotted = [](const Variable& variable) { return variable.name.find('.') != std::string_view::npos; };
    const bool hasDots = std::any_of(function_.variables.begin(), function_.variables.end(), isDotted);
    for (const Statement& statement : function_.statements) {
      if (hasDots && statement.result.exists() && !function_.variables[statement.result.variable].isTemporary())
        checkAssignment(statement);
      if ((statement.op == Op::Copy || statement.op == Op::Ret) && statement.operands.count == 1)
        checkComment(function_.operandsOf(statement)[0]);
    }
  }

 private:
  // `p.old = p` is fine if it is read again, and `p` has no such field.
  void checkAssignment(const Statement& statement) {
    const std::string_view name = statement.result.span.of(tree_.text);
    const auto [holder, member] = splitAtDot(name);
    const Variable* object = variableNamed(holder);
    if (object == nullptr || !(isClass(object->type) || reachesFieldsByAddress(*object))) return;
    const bool isObject = isClass(object->type);
    const bool namesField = isObject && tree_.classOf(object->type).fieldNamed(member) != nullptr;
    if (!namesField && isRead_[statement.result.variable]) return;
    if (diagnostics_.full() || (!isObject && !tree_.shapes.fieldNamed(fieldOfSomeStruct(tree_, member)))) return;
    const std::string_view value =
        statement.op == Op::Copy ? function_.operandsOf(statement)[0].span.of(tree_.text) : "...";
    const bool isDirect = name.size() == holder.size() + 1 + member.size();
    std::string proper = isDirect ? fmt::format("set {}, {}, {}", holder, member, value) : "set object, field, value";
    if (!isObject) proper = fmt::format("write {}, {}, {}", holder, fieldOfSomeStruct(tree_, member), value);
    diagnostics_.warn(statement.result.span,
                      fmt::format("this assigns a variable called {}, and no field of {}; a field is written by {}",
                                  inQuotes(name), inQuotes(holder), inQuotes(proper)));
  }

  void checkComment(const Operand& last) {
    if (!last.isVariable()) return;
    const std::string_view text = tree_.text;
    const size_t start = text.find_first_not_of(" \t", last.span.end());
    if (start == std::string_view::npos || !text.substr(start).starts_with("//")) return;
    const std::string_view rest = text.substr(start + 2);
    Lexer lexer(rest);
    const Token divisor = lexer.next();
    const TokenKind next = lexer.next().kind;
    const bool isAlone = next == TokenKind::LineEnd || next == TokenKind::End || next == TokenKind::Comment;
    if (!isAlone || (divisor.kind != TokenKind::Number && variableNamed(divisor.span.of(rest)) == nullptr)) return;
    diagnostics_.warn({static_cast<uint32_t>(start), 2},
                      fmt::format("'//' starts a comment, so nothing is divided; write {}, or start a comment with ';'",
                                  inQuotes(fmt::format("div {}, {}", last.span.of(text), divisor.span.of(rest)))));
  }

  /// The first question indexes the function, which few need.
  const Variable* variableNamed(std::string_view name) {
    if (isRead_.empty()) index();
    const VariableId id = name.empty() ? kNo<VariableId> : byName_.find(name);
    return id == kNo<VariableId> ? nullptr : &function_.variables[id];
  }

  void index() {
    isRead_.resize(function_.variables.size());
    for (const VariableId id : function_.variables.ids())
      byName_.findOrAdd(function_.variables[id].name, [&] { return id; });
    for (const Operand& operand : function_.operandPool) {
      if (operand.isVariable()) isRead_[operand.variable] = true;
    }
  }

  const Function& function_;
  const Tree& tree_;
  Diagnostics& diagnostics_;
  NameTable<VariableId> byName_;
  IdMap<VariableId, bool> isRead_;
};

std::string hintForMember(const Function& function, const Tree& tree, std::string_view name) {
  static constexpr std::array<std::string_view, 3> kLengths = {"length", "len", "size"};
  const auto [holder, member] = splitAtDot(name);
  for (const Variable& variable : function.variables) {
    if (variable.name != holder || variable.isTemporary()) continue;
    if (isClass(variable.type)) return "a field is read by " + inQuotes(fmt::format("x = get {}, {}", holder, member));
    if (reachesFieldsByAddress(variable))
      return "a field is read by " + inQuotes(fmt::format("x = read {}, {}", holder, fieldOfSomeStruct(tree, member)));
    if ((isArray(variable.type) || variable.isStackArray) && findWord(member, kLengths))
      return "an array's length is read by " + inQuotes(fmt::format("n = len {}", holder));
  }
  return "";
}

bool isAssignedInComment(const Function& function, std::string_view text, std::string_view name) {
  const uint32_t start = function.span.end();
  const std::string_view body = text.substr(start, function.statements.back().span.end() - start);
  for (size_t mark = body.find(';'); mark != std::string_view::npos; mark = body.find(';', mark + 1)) {
    // After a space it is a comment on purpose.
    if (mark == 0 || std::string_view(" \t\r\n;").find(body[mark - 1]) != std::string_view::npos) continue;
    const std::string_view rest = body.substr(mark + 1, name.size() + 8);
    Lexer lexer(rest);
    if (lexer.next().span.of(rest) == name && lexer.next().span.of(rest) == "=") return true;
  }
  return false;
}

}  // namespace

void warnOfLookalikes(const Function& function, const Tree& tree, Diagnostics& diagnostics) {
  LookalikeFinder(function, tree, diagnostics).run();
}

std::string hintForLookalike(const Function& function, const Tree& tree, std::string_view name) {
  if (isAssignedInComment(function, tree.text, name))
    return "';' starts a comment, so its assignment needs a line of its own";
  return hintForMember(function, tree, name);
}

}  // namespace spillway::sir
