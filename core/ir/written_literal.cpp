#include "core/ir/written_literal.h"

#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"

namespace spillway {

std::optional<Mistake> WrittenLiteral::read(Type type, WideBits& bits) const {
  if (!isVector(type) || !isVectorLiteral(text)) {
    const Result<WideBits> value = parseValue(text, type);
    if (!value) return Mistake{span, value.error(), isVector(type) ? "'splat' puts one number into every lane" : ""};
    bits = *value;
    return std::nullopt;
  }
  if (lanes.size() != laneCountOf(type)) return Mistake{span, describeLaneCount(lanes.size(), type)};
  bits = {};
  for (size_t i = 0; i < lanes.size(); ++i) {
    const Result<uint64_t> lane =
        parseLiteral(text.substr(lanes[i].offset - span.offset, lanes[i].length), laneTypeOf(type));
    if (!lane) return Mistake{lanes[i], lane.error()};
    setLane(bits, laneTypeOf(type), i, *lane);
  }
  return std::nullopt;
}

}  // namespace spillway
