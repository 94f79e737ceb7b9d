#include "core/program/hosts.h"

#include <algorithm>

namespace spillway::program {
namespace {

/// For each function, those that have a call of it which could be inlined.
IdMap<FunctionId, std::vector<FunctionId>> findInliningCallers(const Program& program) {
  IdMap<FunctionId, std::vector<FunctionId>> callers(program.functions.size());
  for (const FunctionId caller : program.functions.ids()) {
    for (const Statement& statement : program.functions[caller].statements) {
      if (statement.op == Op::Call && program.functions[statement.callee].inlining != Inlining::Never)
        callers[statement.callee].push_back(caller);
    }
  }
  return callers;
}

/// Whether a call of its might turn out to be of any function, and be inlined.
bool callsThroughPointer(const Function& function) {
  return std::any_of(function.statements.begin(), function.statements.end(), [&](const Statement& statement) {
    if (statement.op != Op::CallAt) return false;
    const Operand& callee = function.operandsOf(statement)[0];
    return !callee.isSymbol() || callee.symbol().is() == Symbol::Is::Function;
  });
}

}  // namespace

std::vector<FunctionId> hostsOf(FunctionId function, const Program& program, const Options& options) {
  std::vector<FunctionId> hosts = {function};
  if (options.opt < 2) return hosts;
  const IdMap<FunctionId, std::vector<FunctionId>> callers = findInliningCallers(program);
  IdMap<FunctionId, bool> isHost(program.functions.size());
  isHost[function] = true;
  for (const FunctionId id : program.functions.ids()) {
    if (isHost[id] || !callsThroughPointer(program.functions[id])) continue;
    hosts.push_back(id);
    isHost[id] = true;
  }
  for (size_t next = 0; next < hosts.size(); ++next) {
    for (const FunctionId caller : callers[hosts[next]]) {
      if (!isHost[caller]) hosts.push_back(caller);
      isHost[caller] = true;
    }
  }
  std::sort(hosts.begin() + 1, hosts.end());
  return hosts;
}

}  // namespace spillway::program
