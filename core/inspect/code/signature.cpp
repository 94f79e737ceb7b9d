#include "core/inspect/code/signature.h"

#include <utility>

namespace spillway::inspect {
namespace {

Location arrivalOf(const ValuePlace& place, const object::Frame& frame) {
  if (place.pieceCount > 0) return InRegister{place.reg, place.pieces()[0].size};
  if (place.size == 0 && !place.isByAddress) return Dead();
  if (!place.onStack()) return InRegister{place.reg, sizeOf(place.isByAddress ? Type::I64 : place.type)};
  const auto offset = static_cast<int32_t>(frame.totalSize + place.stackOffset);
  return InFrame{offset, addressIn(frame, offset)};
}

Passage passageOf(NamedType type, const ValuePlace& place, const object::Frame& frame) {
  Passage passage = {std::move(type), arrivalOf(place, frame), place.isByAddress};
  if (place.pieceCount > 1) passage.rest = {place.pieces()[1].reg, place.pieces()[1].size};
  return passage;
}

}  // namespace

SignatureReport signatureOf(const Compilation& compilation, FunctionId function) {
  const program::Program& program = compilation.program();
  const program::Function& source = program.functions[function];
  const object::Frame& frame = compilation.function(function).frame;
  const CallLayout& call = compilation.recordOf(function).call;
  if (source.isUntyped()) return {.isUntyped = true};
  SignatureReport signature = {.isVariadic = source.isVariadic};
  for (const program::Assignee& parameter : source.ownParameters()) {
    const program::Variable& variable = source.variables[parameter.variable];
    const ValuePlace& place = call.arguments[signature.parameters.size()];
    const NamedType type = {variable.type, program.typeNameOf(variable)};
    signature.parameters.push_back({std::string(variable.name), passageOf(type, place, frame)});
  }
  if (source.resultType == Type::None) return signature;
  ValuePlace place = call.result;
  if (place.isByAddress) place.reg = call.resultAddress;
  const bool isStated = source.resultSourceType != kNo<program::SourceTypeId>;
  const NamedType type = {source.resultType, isStated ? program.sourceTypes[source.resultSourceType].name
                                                      : program.nameOf(source.prototype().result)};
  signature.result = passageOf(type, place, frame);
  return signature;
}

}  // namespace spillway::inspect
