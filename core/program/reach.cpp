#include "core/program/reach.h"

#include <algorithm>

namespace spillway::program {
namespace {

void addSymbolsIn(const Function& function, std::vector<Symbol>& symbols) {
  for (const Statement& statement : function.statements) {
    if (statement.op == Op::Call) symbols.emplace_back(statement.callee);
  }
  for (const Operand& operand : function.operandPool) {
    if (operand.isSymbol()) symbols.push_back(operand.symbol());
  }
}

}  // namespace

std::vector<FunctionId> Reach::listOfFunctions() const {
  std::vector<FunctionId> list;
  for (const FunctionId id : functions.ids()) {
    if (functions[id]) list.push_back(id);
  }
  return list;
}

Reach reachFrom(const Draft& program, std::span<const FunctionId> roots, std::span<const FunctionId> ends) {
  Reach reach = {IdMap<FunctionId, bool>(program.functions.size()), IdMap<DataId, bool>(program.data.size())};
  std::vector<Symbol> pending(roots.begin(), roots.end());
  while (!pending.empty()) {
    const Symbol symbol = pending.back();
    pending.pop_back();
    if (symbol.is() == Symbol::Is::Function && !reach.functions[symbol.function()]) {
      reach.functions[symbol.function()] = true;
      if (std::find(ends.begin(), ends.end(), symbol.function()) == ends.end())
        addSymbolsIn(program.functions[symbol.function()], pending);
    } else if (symbol.is() == Symbol::Is::Data && !reach.data[symbol.data()]) {
      reach.data[symbol.data()] = true;
      for (const Data::Address& address : program.data[symbol.data()].addresses) pending.push_back(address.symbol);
    }
  }
  return reach;
}

Reach reachFrom(const Draft& program, FunctionId root) { return reachFrom(program, {&root, 1}); }

}  // namespace spillway::program
