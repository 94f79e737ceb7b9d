#include "core/inspect/code/outgoing.h"

#include <set>

#include "core/inspect/code/signature.h"

namespace spillway::inspect {

std::vector<CalleesParameter> stackParametersOf(const Compilation& compilation, FunctionId callee) {
  const CodeRecord& record = compilation.recordOf(callee);
  const object::Function& code = compilation.function(callee);
  if (record.call.stackSize == 0) return {};
  std::set<uint32_t> roots;
  for (const uint32_t offset : record.table.referenceSlots) {
    if (offset >= code.frame.totalSize) roots.insert(offset - code.frame.totalSize);
  }
  const SignatureReport signature = signatureOf(compilation, callee);
  std::vector<CalleesParameter> parameters;
  for (uint32_t index = 0; index < signature.parameters.size(); ++index) {
    const ValuePlace& place = record.call.arguments[index];
    if (!place.onStack()) continue;
    const Slice bytes = {place.stackOffset, sizeOf(place.isByAddress ? Type::I64 : place.type)};
    const auto& [name, passage] = signature.parameters[index];
    parameters.push_back(
        {callee, index, bytes, code.name, name, passage.type, place.isByAddress, roots.contains(place.stackOffset)});
  }
  return parameters;
}

}  // namespace spillway::inspect
