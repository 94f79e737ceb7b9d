#pragma once

#include <cstdint>
#include <optional>

#include "core/opt/memory_set.h"
#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// The raw memory that a call may write, beyond its own slots.
struct RawWrites {
  uint64_t symbols = 0;   // by bitFor. Items may share a bit, which only keeps a load that could have gone
  bool anywhere = false;  // through a ptr of which nothing is known

  /// The library's data has the highest bit to itself.
  static uint64_t bitFor(Symbol symbol) {
    constexpr unsigned kLibraryBit = 63;
    return uint64_t{1} << (symbol.is() == Symbol::Is::Data ? symbol.index() % kLibraryBit : kLibraryBit);
  }

  bool any() const { return anywhere || symbols != 0; }
  bool operator==(const RawWrites&) const = default;
};

/// What a call may do, itself or through the calls that it makes.
struct Effects {
  MemorySet writes = 0;
  bool isImpure = false;  // it does more than compute from its arguments, and perhaps trap
  bool resumes = false;   // the interpreter may go on from within it
  bool throws = false;
  RawWrites raw;

  bool operator==(const Effects&) const = default;
};

class EffectsTable {
 public:
  explicit EffectsTable(const program::Program& program);

  const Effects& operator[](FunctionId function) const { return rows_[function]; }
  /// Of any call in SSA form.
  Effects of(ssa::ValueId call, const ssa::Function& function) const;

 private:
  /// The row for what a call that is not an Op::Call leads to. A callee that is not a symbol is none.
  FunctionId rowFor(std::optional<Symbol> callee) const;

  const program::Program& program_;
  // Two rows follow the functions'.
  FunctionId anyCallee_;     // whatever a ptr may lead to, or the library may call back
  FunctionId plainLibrary_;  // a function of the library that takes no ptr
  IdMap<FunctionId, Effects> rows_;
};

}  // namespace spillway::opt
