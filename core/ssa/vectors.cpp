#include "core/ssa/vectors.h"

#include <algorithm>

namespace spillway::ssa {
namespace {

WideBits bitsOfWords(const Function& function, std::span<const ValueId> words) {
  WideBits bits{};
  for (size_t i = 0; i < words.size(); ++i) bits[i] = function.bitsOf(words[i]);
  return bits;
}

bool areWordsOf(const Function& function, std::span<const ValueId> words, Type type) {
  return words.size() == wordCountOf(type) &&
         std::all_of(words.begin(), words.end(), [&](ValueId word) { return function.isConstant(word); });
}

bool fitsLanewise(Op op, Type result, const std::vector<Type>& types) {
  const Type first = types.front();
  if (isConversion(op)) return types.size() == 1 && converts(op, first, result);
  if (op == Op::Select) return types == std::vector{first, result, result} && selectsLanesOf(first, result);
  if (!worksOn(op, first) || !isVectorOrMask(first)) return false;
  switch (infoOf(op).signature) {
    case Signature::Unary:
      return types == std::vector{result};
    case Signature::Ternary:
      return types == std::vector{result, result, result};
    case Signature::Shift:
      return types.size() == 2 && first == result && isInteger(types[1]);
    case Signature::Comparison:
      return types == std::vector{first, first} && holdsTruthsOf(result, first);
    default:
      return types == std::vector{result, result};
  }
}

}  // namespace

std::vector<ValueId> constantWordsOf(Function& function, const WideBits& bits, Type type) {
  std::vector<ValueId> words;
  for (const uint64_t word : wordsOf(bits, type)) words.push_back(function.constant(Type::I64, word));
  return words;
}

std::optional<WideBits> knownBitsOf(const Function& function, ValueId value) {
  if (function.isConstant(value)) return WideBits{function.bitsOf(value)};
  if (function.opOf(value) == Op::Pack) return bitsOfWords(function, function.operandsOf(value));
  if (function.opOf(value) != Op::Splat || !function.isConstant(function.operand(value, 0))) return std::nullopt;
  const Type type = function.typeOf(value);
  const uint64_t lane = function.bitsOf(function.operand(value, 0));
  return fromLanes(laneTypeOf(type), laneCountOf(type), [&](size_t) { return lane; });
}

std::vector<unsigned> shufflePatternOf(const Function& function, ValueId shuffle) {
  const Type type = function.typeOf(shuffle);
  const WideBits bits = bitsOfWords(function, function.operandsOf(shuffle).subspan(1));
  std::vector<unsigned> pattern(laneCountOf(type));
  for (size_t i = 0; i < pattern.size(); ++i) pattern[i] = static_cast<unsigned>(laneAt(bits, laneTypeOf(type), i));
  return pattern;
}

bool isWellTypedVectorOp(const Function& function, ValueId value) {
  const std::span<const ValueId> operands = function.operandsOf(value);
  if (operands.empty()) return false;
  std::vector<Type> types;
  for (const ValueId operand : operands) types.push_back(function.typeOf(operand));
  const Type result = function.typeOf(value);
  const Type first = types.front();
  const auto namesLane = [&] {
    return isVector(first) && function.isConstant(operands[1]) && function.bitsOf(operands[1]) < laneCountOf(first);
  };
  switch (function.opOf(value)) {
    case Op::Pack:
      return isVectorOrMask(result) && areWordsOf(function, operands, result);
    case Op::Splat:
      return isVector(result) && types == std::vector{laneTypeOf(result)};
    case Op::Extract:
      return types == std::vector{first, Type::I32} && namesLane() && result == laneTypeOf(first);
    case Op::Insert:
      return types == std::vector{result, Type::I32, laneTypeOf(result)} && namesLane();
    case Op::Shuffle:
      return isVector(result) && first == result && areWordsOf(function, operands.subspan(1), result);
    case Op::Permute:
      return isVector(result) && types == std::vector{result, truthVectorOf(result)};
    case Op::Sum:
    case Op::Signs:
    case Op::LowHalf:
    case Op::HighHalf:
      return types.size() == 1 && result == resultOfVectorOp(function.opOf(value), first);
    case Op::Concat:
      return types == std::vector{first, first} && result == resultOfVectorOp(Op::Concat, first);
    default:
      return fitsLanewise(lanewiseOpOf(function, value), result, types);
  }
}

}  // namespace spillway::ssa
