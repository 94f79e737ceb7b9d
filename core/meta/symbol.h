#pragma once

#include <cstdint>

#include "core/meta/ids.h"

namespace spillway {

enum class DataId : uint32_t {};

/// Something whose address only the linker knows: a function of the program, an item of its data, or a row of the
/// library's catalogue. Compiled code also names the runtime's entries, which no program can.
class Symbol {
 public:
  enum class Is : uint8_t { Function, Data, Library, Runtime };

  constexpr Symbol() = default;
  constexpr Symbol(Is is, uint32_t index) : bits_(index << kTagBits | static_cast<uint32_t>(is)) {}
  constexpr Symbol(FunctionId function) : Symbol(Is::Function, indexOf(function)) {}
  constexpr Symbol(DataId data) : Symbol(Is::Data, indexOf(data)) {}

  constexpr Is is() const { return static_cast<Is>(bits_ % (1U << kTagBits)); }
  constexpr uint32_t index() const { return bits_ >> kTagBits; }
  constexpr FunctionId function() const { return FunctionId{index()}; }
  constexpr DataId data() const { return DataId{index()}; }

  /// As one small number, which fits an operand or an instruction.
  constexpr uint32_t bits() const { return bits_; }
  static constexpr Symbol fromBits(uint64_t bits) {
    Symbol symbol;
    symbol.bits_ = static_cast<uint32_t>(bits);
    return symbol;
  }

  bool operator==(const Symbol&) const = default;

 private:
  static constexpr unsigned kTagBits = 2;

  uint32_t bits_ = 0;
};

}  // namespace spillway
