#pragma once

#include <string>
#include <vector>

#include "core/ir/op.h"
#include "shell/fuzz/random_code.h"

namespace spillway::fuzz {

/// A literal of any type but a reference, most of whose lanes are at the edges of their range.
std::string edgeLiteral(Type type, Random& random);

/// The styles are those that lowering tells apart: within or across 16 bytes, in pairs, repeating, all from one lane.
constexpr unsigned kShuffleStyles = 7;
std::string randomShuffle(Type vector, unsigned style, Random& random);

/// The smallest mask that has a bit for each lane.
Type maskFor(Type vector);

/// What a random program does with vectors and masks. It never looks at the bits of a NaN.
class RandomVectors {
 public:
  RandomVectors(RandomCode& code, Cpu level);

  /// The few types of this program. Each function must have a variable of each.
  const std::vector<Type>& types() const { return types_; }

  void addArrays();
  std::string expression(Type type);
  /// Stores a vector, or takes a scalar out of one.
  void addStatement();
  void print(const std::string& variable, Type type);

 private:
  std::string temporary(Type type, const std::string& expression);
  std::string comparison(Type compared);
  std::string selection(Type type);
  std::string elementsOf(Type type);
  std::string vectorOfType(Type type);
  std::string tryChangeOfType(Type type);
  std::string tryExpression(Type type);
  std::string tryArithmetic(Type type);

  RandomCode& code_;
  Cpu level_;
  std::vector<Type> types_;
};

}  // namespace spillway::fuzz
