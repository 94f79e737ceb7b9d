#include "core/ir/vector_literal.h"

#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/ir/literal.h"

namespace spillway {
namespace {

std::vector<std::string_view> itemsOf(std::string_view list) {
  std::vector<std::string_view> items;
  for (size_t start = 0; start <= list.size();) {
    const size_t end = std::min(list.find(',', start), list.size());
    items.push_back(trimmed(list.substr(start, end - start)));
    start = end + 1;
  }
  return items;
}

Result<WideBits> parseVector(std::string_view literal, Type type) {
  if (!isVectorLiteral(literal) || !literal.ends_with(']')) {
    return Failure{fmt::format("an {} is needed here, which is written as {} numbers in brackets, not as {}",
                               nameOf(type), laneCountOf(type), inQuotes(literal))};
  }
  const std::vector<std::string_view> items = itemsOf(literal.substr(1, literal.size() - 2));
  if (items.size() != laneCountOf(type)) return Failure{describeLaneCount(items.size(), type)};
  WideBits bits{};
  for (size_t i = 0; i < items.size(); ++i) {
    const Result<uint64_t> lane = parseLiteral(items[i], laneTypeOf(type));
    if (!lane) return Failure{lane.error()};
    setLane(bits, laneTypeOf(type), i, *lane);
  }
  return bits;
}

}  // namespace

Result<WideBits> parseValue(std::string_view literal, Type type) {
  if (isVector(type)) return parseVector(trimmed(literal), type);
  if (isVectorLiteral(literal) && !isReference(type)) {
    return Failure{fmt::format("{} is a vector, but an {} is needed here", inQuotes(literal), nameOf(type))};
  }
  const Result<uint64_t> bits = parseLiteral(literal, type);
  if (!bits) return Failure{bits.error()};
  return WideBits{*bits};
}

std::string valueText(const WideBits& bits, Type type) {
  if (!isVector(type)) return literalText(bits[0], type);
  std::vector<std::string> lanes;
  for (size_t i = 0; i < laneCountOf(type); ++i) {
    lanes.push_back(literalText(laneAt(bits, laneTypeOf(type), i), laneTypeOf(type)));
  }
  return fmt::format("[{}]", fmt::join(lanes, ", "));
}

bool isSameValue(const WideBits& a, const WideBits& b, Type type) {
  const Type lane = laneTypeOf(type);
  for (size_t i = 0; i < laneCountOf(type); ++i) {
    const uint64_t ofA = laneAt(a, lane, i);
    const uint64_t ofB = laneAt(b, lane, i);
    if (ofA != ofB && !(isNan(ofA, lane) && isNan(ofB, lane))) return false;
  }
  return true;
}

std::string describeLaneCount(size_t count, Type type) {
  return fmt::format("this has {}, but an {} has {}", counted(count, "lane"), nameOf(type), laneCountOf(type));
}

}  // namespace spillway
