#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "core/base/result.h"
#include "core/meta/type.h"

namespace spillway::claims {

/// The values that one number of a test's arguments may have. Each is held as its bits.
class Choice {
 public:
  static Choice any(Type type);
  static Choice only(Type type, uint64_t bits) { return {type, bits, bits}; }
  /// From one literal to another, both included.
  static Result<Choice> between(Type type, std::string_view low, std::string_view high);

  Type type() const { return type_; }
  bool contains(uint64_t bits) const;
  /// All of them, or none if there are more than `most`.
  std::vector<uint64_t> allUpTo(size_t most) const;
  /// Where code tends to go wrong, the likeliest first.
  std::vector<uint64_t> edges() const;
  uint64_t drawEdge(Random& random) const;
  /// Small and large ones are about as likely.
  uint64_t draw(Random& random) const;

  /// It is less for a value that is easier to think about.
  uint64_t complexityOf(uint64_t bits) const;
  /// Some that are less complex, the boldest first.
  std::vector<uint64_t> simplerThan(uint64_t bits) const;

 private:
  Choice(Type type, uint64_t low, uint64_t high, bool isAny = false)
      : type_(type), low_(low), high_(high), isAny_(isAny) {}

  uint64_t cut(uint64_t bits) const;
  double valueOf(uint64_t bits) const;
  uint64_t bitsOf(double value) const;
  uint64_t simplest() const;
  std::vector<uint64_t> keepOwn(const std::vector<uint64_t>& candidates) const;
  std::vector<uint64_t> integerEdges() const;
  std::vector<uint64_t> floatEdges() const;
  uint64_t drawInteger(Random& random) const;
  uint64_t drawFloat(Random& random) const;
  uint64_t drawEvenly(Random& random) const;
  std::vector<uint64_t> integersBelow(uint64_t bits) const;
  std::vector<uint64_t> floatsBelow(uint64_t bits) const;

  Type type_;
  uint64_t low_;  // integers count up from here, wrapping around if need be, so a range may be signed or unsigned
  uint64_t high_;
  bool isAny_;
};

}  // namespace spillway::claims
