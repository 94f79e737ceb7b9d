#pragma once

#include <optional>
#include <string>
#include <utility>

namespace spillway {

/// Why there is no value, in words for the user.
struct Failure {
  std::string message;
};

/// A value or a Failure: the little of `std::expected` that we need and C++20 lacks.
template <class Value>
class [[nodiscard]] Result {
 public:
  Result(Value value) : value_(std::move(value)) {}
  Result(Failure failure) : failure_(std::move(failure)) {}

  explicit operator bool() const { return value_.has_value(); }
  Value& operator*() { return *value_; }
  const Value& operator*() const { return *value_; }
  Value* operator->() { return &*value_; }
  const Value* operator->() const { return &*value_; }

  const Failure& failure() const { return failure_; }
  const std::string& error() const { return failure_.message; }

 private:
  std::optional<Value> value_;
  Failure failure_;
};

}  // namespace spillway
