#include <vector>

#include "core/opt/passes.h"

namespace spillway::opt {

using ssa::ValueId;

// A call of the wrong type stays as it is, to do whatever the bytes do.
std::vector<ValueId> makeCallsDirect(ssa::Function& function, Context& context) {
  const program::Program& program = context.program();
  std::vector<ValueId> calls;
  function.forEachInstruction([&](ssa::BlockId, ValueId call) {
    if (function.opOf(call) != Op::CallAt || function.opOf(function.operand(call, 0)) != Op::Addr) return;
    const Symbol symbol = function.values[function.operand(call, 0)].symbol();
    if (symbol.is() != Symbol::Is::Function) return;
    const program::Function& callee = program.functions[symbol.function()];
    if (!callee.isPlain() || callee.prototype() != program.prototypes[function.values[call].prototype()]) return;

    const std::vector<ValueId> rest(function.operandsOf(call).begin() + 1, function.operandsOf(call).end());
    function.rewrite(call, Op::Call, rest);
    function.values[call].detail = indexOf(symbol.function());
    context.remark(function.origins[call].line, "call made direct: the pointer is always that of {}", callee.name);
    calls.push_back(call);
  });
  return calls;
}

}  // namespace spillway::opt
