#include "core/claims/avoidance.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/decode/decoded.h"
#include "core/meta/library.h"
#include "core/program/reach.h"

namespace spillway::claims {
namespace {

bool isUseOf(Op avoided, Op op) { return op == avoided || (avoided == Op::Call && isCall(op)); }

/// The mnemonics that do what an operation is there for, by how they start once any `v` is taken off.
constexpr std::pair<std::string_view, std::string_view> kMnemonicsOfOperations[] = {
    {"mul", "mul imul pmul pmadd fmul fimul fmadd fmsub fnmadd fnmsub"},
    {"div", "div idiv fdiv fidiv"},
    {"udiv", "div"},
    {"rem", "div idiv fprem"},
    {"urem", "div"},
    {"add", "add adc inc padd"},
    {"sub", "sub sbb dec psub"},
    {"and", "and pand"},
    {"or", "or por"},
    {"xor", "xor pxor"},
    {"shl", "shl psll"},
    {"shr", "shr psrl"},
    {"sar", "sar psra"},
    {"rotl", "rol ror"},
    {"rotr", "rol ror"},
    {"min", "min pmin"},
    {"max", "max pmax"},
    {"abs", "pabs fabs"},
    {"sqrt", "sqrt fsqrt"},
    {"fma", "fmadd fmsub fnmadd fnmsub"},
    {"clz", "lzcnt bsr"},
    {"ctz", "tzcnt bsf"},
    {"select", "cmov"},
    {"br", "jo jno jb jnb jz jnz js jns jp jnp jl jnl jrcxz jecxz loop"},
    {"jump", "jmp"},
};

/// An operation that the table lacks is the instruction of its own name, as `popcnt` and `call` are.
bool performs(std::string_view mnemonic, Op op) {
  if (mnemonic.starts_with('v')) mnemonic.remove_prefix(1);
  for (auto [name, starts] : kMnemonicsOfOperations) {
    while (name == nameOf(op) && !starts.empty()) {
      const std::string_view start = starts.substr(0, starts.find(' '));
      if (mnemonic.starts_with(start)) return true;
      starts = withoutLeading(starts.substr(start.size()), " ");
    }
  }
  return mnemonic == nameOf(op);
}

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
    if (function.isAssembly()) return findIn(*function.machineCode, id, name);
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

  std::optional<std::string> findIn(const program::MachineCode& code, FunctionId id, std::string_view name) const {
    for (const Relocation& relocation : code.relocations) {
      const bool isInnerJump = relocation.target == Symbol(id) && relocation.addend != 0;
      if (!isInnerJump && isSymbolNamed(name, relocation.target, program_))
        return describeUse(name, code.pieces[code.pieceAt(relocation.offset)].position);
    }
    const std::optional<Op> op = opNamed(name);
    for (uint32_t piece = 0; op && piece < code.pieces.size(); ++piece) {
      const bool isInstruction = code.pieces[piece].is == program::MachineCode::Piece::Is::Instruction;
      if (isInstruction && performs(decode::decodeFirst(code.bytesOf(piece))->mnemonic(), *op))
        return describeUse(name, code.pieces[piece].position);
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
