#include "web/run/program_traits.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/meta/library.h"

namespace spillway::web {

bool mayPrint(const Document& document) {
  if (!document.listed()) return false;
  if (document.listed()->image()->metadata.usesLibrary) return true;
  for (const program::Function& function : document.listed()->program().functions) {
    for (const program::Statement& statement : function.statements) {
      if (statement.op == Op::Print) return true;
    }
  }
  return false;
}

bool mayRead(const Document& document) {
  constexpr std::array<std::string_view, 5> kReaders = {"scanf", "vscanf", "getchar", "gets", "stdin"};
  const auto isReader = [&](const program::Operand& operand) {
    if (!operand.isSymbol() || operand.symbol().is() != Symbol::Is::Library) return false;
    const LibrarySymbol& symbol = symbolOf(symbolOf(LibraryId{operand.symbol().index()}).original);
    return std::find(kReaders.begin(), kReaders.end(), symbol.name) != kReaders.end();
  };
  if (!document.listed()) return false;
  for (const program::Function& function : document.listed()->program().functions) {
    if (std::any_of(function.operandPool.begin(), function.operandPool.end(), isReader)) return true;
  }
  return false;
}

bool mayUsePointers(const Document& document) {
  return document.listed() &&
         (document.listed()->image()->metadata.mayMisbehave || !document.listed()->program().data.empty());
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
