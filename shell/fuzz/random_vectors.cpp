#include "shell/fuzz/random_vectors.h"

#include <fmt/format.h>

#include "core/ir/literal.h"

namespace spillway::fuzz {
namespace {

constexpr bool comparesFloats(Op op) { return isComparison(op) && contains(infoOf(op).domain, Type::F64); }

constexpr bool keepsItsType(Op op) {
  const Signature signature = infoOf(op).signature;
  return hasName(op) && (signature == Signature::Unary || signature == Signature::Binary ||
                         signature == Signature::Ternary || signature == Signature::Shift);
}

/// An array has this many elements more than its vector has lanes.
constexpr unsigned kSpareElements = 7;

template <class Item>
std::string listOf(unsigned count, Item item) {
  std::vector<std::string> items;
  for (unsigned i = 0; i < count; ++i) items.push_back(fmt::format("{}", item(i)));
  return fmt::format("[{}]", fmt::join(items, ", "));
}

}  // namespace

std::string edgeLiteral(Type type, Random& random) {
  static constexpr const char* kFloats[] = {"0.0",      "-0.0",   "0.0",    "-0.0",     "nan",    "inf",    "-inf",
                                            "1.0",      "-1.5",   "0.1",    "1e-40",    "3e38",   "0x1p31", "-0x1p31",
                                            "0x1.8p31", "0x1p32", "0x1p63", "0x1.8p63", "0x1p64", "70000.5"};
  if (isVector(type)) return listOf(laneCountOf(type), [&](unsigned) { return edgeLiteral(laneTypeOf(type), random); });
  if (isFloat(type)) return random.pick(kFloats);
  const uint64_t least = signBit(widthOf(type));
  const uint64_t choices[] = {0,
                              1,
                              UINT64_MAX,
                              least,
                              least - 1,
                              random.below(70),
                              random.bits(),
                              random.bits(),
                              static_cast<uint64_t>(static_cast<int64_t>(random.bits()) >> random.below(64))};
  return literalText(random.pick(choices), type);
}

// The first draw of each group serves the whole group.
std::string randomShuffle(Type vector, unsigned style, Random& random) {
  const unsigned count = laneCountOf(vector);
  const unsigned perPart = std::min(count, 16U / sizeOf(laneTypeOf(vector)));
  const unsigned perQword = std::min(count, 8U / sizeOf(laneTypeOf(vector)));
  std::vector<unsigned> draws(count);
  for (unsigned& draw : draws) draw = random.below(count);
  return listOf(count, [&](unsigned i) {
    const std::array<unsigned, kShuffleStyles> choices = {draws[i],
                                                          i / perPart * perPart + draws[i] % perPart,
                                                          i / perPart * perPart + draws[i % perPart] % perPart,
                                                          draws[i / 2] / 2 * 2 + i % 2,
                                                          draws[i / perQword] / perQword * perQword + i % perQword,
                                                          count - 1 - i,
                                                          0};
    return choices[style];
  });
}

Type maskFor(Type vector) {
  for (const Type mask : {Type::M8, Type::M16, Type::M32}) {
    if (holdsTruthsOf(mask, vector)) return mask;
  }
  return Type::M64;
}

RandomVectors::RandomVectors(RandomCode& code, Cpu level) : code_(code), level_(level) {
  for (int left = 2; left > 0;) {
    const Type type = code_.random().pick(kTypesThat<isNumeric>);
    if (!isVector(type) || levelOf(type) > level) continue;
    for (const Type each : {type, truthVectorOf(type), level == Cpu::V4 ? maskFor(type) : type}) {
      if (std::find(types_.begin(), types_.end(), each) == types_.end()) types_.push_back(each);
    }
    --left;
  }
}

std::string RandomVectors::temporary(Type type, const std::string& expression) {
  std::string name = code_.freshName();
  code_.line(fmt::format("{}: {} = {}", name, nameOf(type), expression));
  return name;
}

void RandomVectors::addArrays() {
  for (const Type type : types_) {
    if (isMask(type)) continue;
    code_.line(fmt::format("of_{} = {} {}[{}]", nameOf(type), code_.random().oneIn(2) ? "slot" : "new",
                           nameOf(laneTypeOf(type)), laneCountOf(type) + kSpareElements));
  }
}

/// "array, index", which is now and then out of bounds.
std::string RandomVectors::elementsOf(Type type) {
  const unsigned highest = code_.random().oneIn(60) ? kSpareElements + 1 : kSpareElements;
  if (code_.random().oneIn(2)) return fmt::format("of_{}, {}", nameOf(type), code_.random().below(highest + 1));
  return fmt::format("of_{}, {}", nameOf(type),
                     temporary(Type::I32, fmt::format("urem {}, {}", code_.variable(Type::I32), highest + 1)));
}

std::string RandomVectors::comparison(Type compared) {
  const Op op = isFloat(laneTypeOf(compared)) ? code_.random().pick(kOpsThat<comparesFloats>)
                                              : code_.random().pick(kOpsThat<isComparison>);
  const std::string first = code_.variable(compared);
  return fmt::format("{} {}, {}", nameOf(op), first, code_.operand(compared));
}

// Choosing between floats bit by bit would show a NaN's bits, so their condition is always a fresh comparison.
std::string RandomVectors::selection(Type type) {
  Random& random = code_.random();
  std::string condition;
  if (isMask(type) || random.oneIn(4)) {
    condition = code_.condition();
  } else if (level_ == Cpu::V4 && !random.oneIn(3)) {
    condition = code_.variable(maskFor(type));
  } else if (isFloat(laneTypeOf(type)) || random.oneIn(2)) {
    condition = temporary(truthVectorOf(type), comparison(type));
  } else {
    condition = code_.variable(type);
  }
  const std::string first = code_.operand(type);
  return fmt::format("select {}, {}, {}", condition, first, code_.operand(type));
}

std::string RandomVectors::tryArithmetic(Type type) {
  const Op op = code_.random().pick(kOpsThat<keepsItsType>);
  if (!worksOn(op, type)) return "";
  std::string start = fmt::format("{} {}", nameOf(op), code_.operand(type));
  if (op == Op::Fma) start += ", " + code_.operand(type);
  if (infoOf(op).signature == Signature::Unary) return start;
  return start + ", " + code_.operand(infoOf(op).signature == Signature::Shift ? Type::I32 : type);
}

/// A vector of any type, made of one that the function has.
std::string RandomVectors::vectorOfType(Type type) {
  if (std::find(types_.begin(), types_.end(), type) != types_.end()) return code_.variable(type);
  const std::string start = temporary(type, edgeLiteral(type, code_.random()));
  const uint32_t lane = code_.random().below(laneCountOf(type));
  return temporary(type, fmt::format("insert {}, {}, {}", start, lane, code_.operand(laneTypeOf(type))));
}

std::string RandomVectors::tryChangeOfType(Type type) {
  Random& random = code_.random();
  const Op op = random.oneIn(4) ? random.pick(std::array{Op::LowHalf, Op::HighHalf, Op::Concat})
                                : random.pick(kOpsThat<isConversion>);
  std::vector<Type> sources;
  for (const Type from : kTypesThat<isVector>) {
    const bool gives = isConversion(op) ? converts(op, from, type) : resultOfVectorOp(op, from) == type;
    if (gives && op != Op::Bitcast && levelOf(from) <= level_) sources.push_back(from);
  }
  if (sources.empty()) return "";
  const Type from = random.pick(sources);
  const std::string start = fmt::format("{} {}", nameOf(op), vectorOfType(from));
  return op == Op::Concat ? start + ", " + vectorOfType(from) : start;
}

/// Nothing if what it has drawn cannot give this type.
std::string RandomVectors::tryExpression(Type type) {
  Random& random = code_.random();
  const Type other = random.pick(types_);
  const uint32_t choice = random.below(isMask(type) ? 16 : 25);
  if (choice < 12) return tryArithmetic(type);
  if (choice == 12) return selection(type);
  if (choice == 13) return isVector(other) && holdsTruthsOf(type, other) ? comparison(other) : "";
  if (choice == 14)
    return sizeOf(other) == sizeOf(type) && !isFloat(laneTypeOf(other)) ? "bitcast " + code_.variable(other) : "";
  if (choice == 15)
    return sizeOf(type) <= 8 ? "bitcast " + code_.variable(integerOfSameSize(type)) : code_.operand(type);
  if (choice == 16) return "splat " + code_.operand(laneTypeOf(type));
  if (choice == 17) return "load " + elementsOf(type);
  if (choice > 20) return tryChangeOfType(type);
  const std::string vector = code_.operand(type);
  if (choice == 20) return fmt::format("shuffle {}, {}", vector, code_.variable(truthVectorOf(type)));
  if (choice == 18)
    return fmt::format("shuffle {}, {}", vector, randomShuffle(type, random.below(kShuffleStyles), random));
  const uint32_t lane = random.below(laneCountOf(type));
  return fmt::format("insert {}, {}, {}", vector, lane, code_.operand(laneTypeOf(type)));
}

std::string RandomVectors::expression(Type type) {
  while (true) {
    if (std::string text = tryExpression(type); !text.empty()) return text;
  }
}

void RandomVectors::addStatement() {
  const Type type = code_.random().pick(types_);
  const std::string value = code_.variable(type);
  if (isMask(type)) return code_.line(fmt::format("{} = bitcast {}", code_.variable(integerOfSameSize(type)), value));
  if (isInteger(laneTypeOf(type)) && code_.random().oneIn(5))
    return code_.line(fmt::format("{} = signs {}", code_.variable(resultOfVectorOp(Op::Signs, type)), value));
  if (code_.random().oneIn(2)) return code_.line(fmt::format("store {}, {}", elementsOf(type), value));
  const uint32_t lane = code_.random().below(laneCountOf(type));
  code_.line(fmt::format("{} = extract {}, {}", code_.variable(laneTypeOf(type)), value, lane));
}

// Integers are weighed by their place and summed, so that every lane shows in one number.
void RandomVectors::print(const std::string& variable, Type type) {
  const Type lane = laneTypeOf(type);
  if (isMask(type)) return code_.line("print " + temporary(integerOfSameSize(type), "bitcast " + variable));
  if (isInteger(lane)) {
    const std::string weights = listOf(laneCountOf(type), [](unsigned i) { return 2 * i + 1; });
    return code_.line("print " +
                      temporary(lane, "sum " + temporary(type, fmt::format("mul {}, {}", variable, weights))));
  }
  for (unsigned i = 0; i < laneCountOf(type); ++i)
    code_.line("print " + temporary(lane, fmt::format("extract {}, {}", variable, i)));
}

}  // namespace spillway::fuzz
