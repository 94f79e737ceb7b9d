#include "web/run/program_traits.h"

namespace spillway::web {

bool mayPrint(const Document& document) {
  if (!document.listed()) return false;
  for (const program::Function& function : document.listed()->program().functions) {
    for (const program::Statement& statement : function.statements) {
      if (statement.op == Op::Print) return true;
    }
  }
  return false;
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
