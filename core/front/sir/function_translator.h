#pragma once

#include "core/front/sir/item_translator.h"

namespace spillway::sir {

/// Makes the Builder's calls for one checked function.
void translateFunction(const Function& function, program::FunctionBuilder code, ItemTranslator& items);

/// Whether a statement becomes an Op::Call. Any other call by name gains its callee as a first operand.
inline bool isPlainCall(const Statement& statement) {
  return statement.op == Op::Call && !statement.isIndirect && !statement.hasDestination &&
         (statement.callee == nullptr || statement.callee->isPlain);
}

}  // namespace spillway::sir
