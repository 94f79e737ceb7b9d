#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "core/base/bits.h"
#include "core/libc/call.h"

// Joins a name in the catalogue to a function that is written with C's parameters, after the Call. Where that has a
// `double`, it also serves the twin for `float`.
namespace spillway::libc {

struct Binding {
  std::string_view name;
  uint64_t (*run)(Call&);
  size_t parameterCount;
};

template <class Parameter>
Parameter parameterAt(const Call& call, size_t index) {
  const uint64_t bits = call.fixedArgument(index);
  if constexpr (std::is_same_v<Parameter, double>) {
    const bool isFloat = call.symbol().parameters[index] == Type::F32;
    return isFloat ? bitCast<float>(static_cast<uint32_t>(bits)) : bitCast<double>(bits);
  } else {
    return static_cast<Parameter>(bits);
  }
}

inline uint64_t bitsOfFloat(double value, Type type) {
  return type == Type::F32 ? bitCast<uint32_t>(static_cast<float>(value)) : bitCast<uint64_t>(value);
}

template <class Value, class... Parameters, size_t... Indices>
uint64_t callWithParameters(Value (*function)(Call&, Parameters...), Call& call, std::index_sequence<Indices...>) {
  if constexpr (std::is_void_v<Value>) {
    function(call, parameterAt<Parameters>(call, Indices)...);
    return 0;
  } else if constexpr (std::is_same_v<Value, double>) {
    return bitsOfFloat(function(call, parameterAt<Parameters>(call, Indices)...), call.symbol().result);
  } else {
    return static_cast<uint64_t>(function(call, parameterAt<Parameters>(call, Indices)...));
  }
}

template <class Value, class... Parameters>
constexpr size_t parameterCountOf(Value (*)(Call&, Parameters...)) {
  return sizeof...(Parameters);
}

template <auto Function>
constexpr Binding bind(std::string_view name) {
  constexpr size_t kCount = parameterCountOf(Function);
  return {name, [](Call& call) { return callWithParameters(Function, call, std::make_index_sequence<kCount>()); },
          kCount};
}

/// For the twin of a variadic function that takes a `va_list` instead.
template <auto Function>
constexpr Binding bindWithList(std::string_view name) {
  constexpr size_t kCount = parameterCountOf(Function);
  const auto run = [](Call& call) {
    call.takeArgumentsFrom(call.fixedArgument(kCount));
    return callWithParameters(Function, call, std::make_index_sequence<kCount>());
  };
  return {name, run, kCount + 1};
}

// Each is in the file of its name.
std::span<const Binding> brilBindings();
std::span<const Binding> characterBindings();
std::span<const Binding> errorBindings();
std::span<const Binding> mathBindings();
std::span<const Binding> numberBindings();
std::span<const Binding> printingBindings();
std::span<const Binding> scanningBindings();
std::span<const Binding> sortingBindings();
std::span<const Binding> streamBindings();
std::span<const Binding> stringBindings();
std::span<const Binding> utilityBindings();

}  // namespace spillway::libc
