#include "web/run/program_traits.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "core/meta/library.h"

namespace spillway::web {
namespace {

bool makesSystemCall(const program::Function& function) {
  constexpr std::array<uint8_t, 2> kSyscall = {0x0f, 0x05};
  for (uint32_t piece = 0; function.isAssembly() && piece < function.machineCode->pieces.size(); ++piece) {
    const std::span<const uint8_t> bytes = function.machineCode->bytesOf(piece);
    if (std::equal(bytes.begin(), bytes.end(), kSyscall.begin(), kSyscall.end())) return true;
  }
  return false;
}

template <class Test>
bool namesAny(const program::Function& function, Test isWanted) {
  const auto isInOperand = [&](const program::Operand& operand) {
    return operand.isSymbol() && isWanted(operand.symbol());
  };
  if (!function.isAssembly()) return std::any_of(function.operandPool.begin(), function.operandPool.end(), isInOperand);
  const std::vector<Relocation>& relocations = function.machineCode->relocations;
  return std::any_of(relocations.begin(), relocations.end(),
                     [&](const Relocation& each) { return isWanted(each.target); });
}

}  // namespace

bool mayPrint(const Document& document) {
  if (!document.listed()) return false;
  if (document.listed()->image()->metadata.usesLibrary) return true;
  for (const program::Function& function : document.listed()->program().functions) {
    const auto isRuntimes = [](Symbol symbol) { return symbol.is() == Symbol::Is::Runtime; };
    if (function.isAssembly() && (makesSystemCall(function) || namesAny(function, isRuntimes))) return true;
    for (const program::Statement& statement : function.statements) {
      if (statement.op == Op::Print) return true;
    }
  }
  return false;
}

bool mayRead(const Document& document) {
  constexpr std::array<std::string_view, 5> kReaders = {"scanf", "vscanf", "getchar", "gets", "stdin"};
  const auto isReader = [&](Symbol named) {
    if (named.is() != Symbol::Is::Library) return false;
    const LibrarySymbol& symbol = symbolOf(symbolOf(LibraryId{named.index()}).original);
    return std::find(kReaders.begin(), kReaders.end(), symbol.name) != kReaders.end();
  };
  if (!document.listed()) return false;
  for (const program::Function& function : document.listed()->program().functions) {
    if (namesAny(function, isReader) || makesSystemCall(function)) return true;
  }
  return false;
}

bool mayUsePointers(const Document& document) {
  if (!document.listed()) return false;
  const program::Program& program = document.listed()->program();
  if (!program.data.empty()) return true;
  if (!document.isAllAssembly()) return document.listed()->image()->metadata.mayMisbehave;
  // What assembly keeps on the stack is in no slot, so only the library or a caller can give it a block.
  const auto mayGetBlock = [](const program::Function& function) {
    const auto isPointer = [](const program::Variable& variable) { return variable.type == Type::Ptr; };
    return namesAny(function, [](Symbol symbol) { return symbol.is() == Symbol::Is::Library; }) ||
           std::any_of(function.variables.begin(), function.variables.end(), isPointer);
  };
  return std::any_of(program.functions.begin(), program.functions.end(), mayGetBlock);
}

bool mayAllocate(const Document& document) {
  return document.listed() && document.listed()->image()->metadata.usesHeap;
}

bool mayNeedRuntime(const Document& document) {
  if (!document.listed()) return false;
  for (const CodeRecord& function : document.listed()->image()->metadata.functions) {
    for (const Safepoint& safepoint : function.table.safepoints) {
      if (safepoint.hasLocals) return true;
    }
  }
  return mayAllocate(document);
}

}  // namespace spillway::web
