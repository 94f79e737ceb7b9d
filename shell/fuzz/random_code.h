#pragma once

#include <string>

#include "core/base/random.h"
#include "core/meta/type.h"

namespace spillway::fuzz {

/// The function that is being generated, as the generators of its special statements see it.
class RandomCode {
 public:
  virtual ~RandomCode() = default;

  virtual Random& random() = 0;
  /// A variable that is no reference, and may be assigned.
  virtual std::string variable(Type type) = 0;
  /// A variable or a literal. Lines that compute it may be added first.
  virtual std::string operand(Type type) = 0;
  /// Never a literal, so it has its type wherever it stands. Its bits may be looked at: a NaN is the literal's.
  virtual std::string exactValue(Type type) = 0;
  /// A scalar, or one of the program's vectors and masks.
  virtual Type anyValueType() = 0;
  virtual std::string condition() = 0;
  virtual std::string freshName() = 0;

  /// An operand for what an instruction gives: a new variable, or the instruction itself in parentheses.
  virtual std::string nested(Type type, const std::string& instruction) = 0;

  virtual void line(const std::string& text) = 0;
  virtual void label(const std::string& text) = 0;
  /// Any statement at all, which may be several lines and ends where it could have begun.
  virtual void addStatement() = 0;
};

}  // namespace spillway::fuzz
