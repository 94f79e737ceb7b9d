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
  if (!function.isAssembly()) return;
  for (const Relocation& relocation : function.machineCode->relocations) symbols.push_back(relocation.target);
}

/// Assembly may run on into the next function of its section.
void addNextFunction(const Draft& program, FunctionId id, std::vector<Symbol>& symbols) {
  const MachineCode* code = program.functions[id].machineCode.get();
  if (code != nullptr && code->runsIntoNext) symbols.emplace_back(FunctionId{indexOf(id) + 1});
}

void addSymbolsIn(const Data& item, std::vector<Symbol>& symbols) {
  for (const Data::Address& address : item.addresses) symbols.push_back(address.symbol);
  for (const Relocation& relocation : item.relocations) symbols.push_back(relocation.target);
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
      if (std::find(ends.begin(), ends.end(), symbol.function()) != ends.end()) continue;
      addSymbolsIn(program.functions[symbol.function()], pending);
      addNextFunction(program, symbol.function(), pending);
    } else if (symbol.is() == Symbol::Is::Data && !reach.data[symbol.data()]) {
      reach.data[symbol.data()] = true;
      addSymbolsIn(program.data[symbol.data()], pending);
    }
  }
  return reach;
}

Reach reachFrom(const Draft& program, FunctionId root) { return reachFrom(program, {&root, 1}); }

}  // namespace spillway::program
