#include "core/claims/avoidance.h"

#include <algorithm>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/meta/library.h"
#include "core/program/reach.h"

namespace spillway::claims {
namespace {

bool isUseOf(Op avoided, Op op) { return op == avoided || (avoided == Op::Call && isCall(op)); }

// A function of the library may have several names.
bool isSymbolNamed(std::string_view name, Symbol symbol, const program::Draft& program) {
  if (symbol.is() == Symbol::Is::Function) return program.functions[symbol.function()].name == name;
  const std::optional<LibraryId> named = symbol.is() == Symbol::Is::Library ? librarySymbolNamed(name) : std::nullopt;
  return named && symbolOf(*named).original == symbolOf(LibraryId{symbol.index()}).original;
}

class AvoidedFinder {
 public:
  AvoidedFinder(const program::Draft& program, FunctionId function)
      : program_(program), function_(function), reach_(program::reachFrom(program, function)) {}

  std::optional<std::string> find(std::string_view name) const {
    if (std::optional<std::string> use = findIn(function_, name)) return use;
    for (const FunctionId id : reach_.listOfFunctions()) {
      if (const std::optional<std::string> use = findIn(id, name))
        return fmt::format("{}, through {}", *use, inQuotes(program_.functions[id].name));
    }
    for (const DataId id : program_.data.ids()) {
      const program::Data& data = program_.data[id];
      for (const program::Data::Address& address : data.addresses) {
        if (reach_.data[id] && isSymbolNamed(name, address.symbol, program_))
          return fmt::format("{}, through {}", describeUse(name, data.position), inQuotes(data.name));
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<std::string> findIn(FunctionId id, std::string_view name) const {
    const program::Function& function = program_.functions[id];
    const std::optional<Op> op = opNamed(name);
    const auto isNamed = [&](const program::Operand& operand) {
      return operand.isSymbol() && isSymbolNamed(name, operand.symbol(), program_);
    };
    for (const program::Statement& statement : function.statements) {
      const std::span<const program::Operand> operands = function.operandsOf(statement);
      const bool callsIt = statement.op == Op::Call && isSymbolNamed(name, statement.callee, program_);
      if (callsIt || (op && isUseOf(*op, statement.op)) || std::any_of(operands.begin(), operands.end(), isNamed))
        return describeUse(name, statement.position);
    }
    return std::nullopt;
  }

  std::string describeUse(std::string_view name, PositionId position) const {
    return fmt::format("it uses {} on line {}", inQuotes(name), program_.nameOf(program_.lineOf(position)));
  }

  const program::Draft& program_;
  FunctionId function_;
  program::Reach reach_;
};

}  // namespace

void checkAvoided(const StatedExpectation& expectation, const program::Draft& program, Diagnostics& diagnostics) {
  for (const Name& name : expectation.avoided) {
    if (diagnostics.full() || opNamed(name.text) || librarySymbolNamed(name.text) || program.functionNamed(name.text))
      continue;
    Suggestion suggestion(name.text);
    for (const Op op : kOpsThat<hasName>) suggestion.consider(nameOf(op));
    for (const program::Function& function : program.functions) suggestion.consider(function.name);
    for (const LibrarySymbol& symbol : librarySymbols()) suggestion.consider(symbol.name);
    const std::string hint = suggestion.hint();
    diagnostics.error(name.span, "no operation or function is called " + inQuotes(name.text),
                      hint.empty() ? "'lacks' is for instructions" : hint);
  }
}

std::optional<std::string> findAvoided(const Expectation& expectation, const program::Draft& program) {
  const AvoidedFinder finder(program, expectation.function);
  for (const Name& name : expectation.avoided) {
    if (std::optional<std::string> use = finder.find(name.text)) return use;
  }
  return std::nullopt;
}

}  // namespace spillway::claims
