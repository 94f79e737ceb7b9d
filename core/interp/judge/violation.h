#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/interp/judge/object_table.h"
#include "core/interp/judge/statement_index.h"
#include "core/meta/prototype.h"

namespace spillway::interp {

/// What a value was wanted for.
enum class Use : uint8_t {
  // Of a pointer, or a slot.
  Read,
  Write,
  Free,
  Call,
  Release,
  Measure,
  TakeArgument,
  // Of any value that has to be set.
  Branch,
  Object,
  Index,
  Length,
  Divisor,
  Output,
  Result,
  Elements,  // of an array that is the result
  Argument,
  Order,  // that a comparison gives to qsort
};

/// Something that a program has done and that has no meaning.
struct Violation {
  enum class Is : uint8_t {
    Null,
    Wild,         // the address is no object's
    Forgotten,    // it may have been, long ago
    OutOfBounds,  // of `object`, as are all of these that have one
    Dead,
    Constant,
    NotMemory,  // a function is read or written
    NotBlock,   // it is freed, but is not the start of a block
    NotFunction,
    WrongType,  // the call has `called`, and the function `expected`
    NotVaList,
    NoArgumentLeft,
    WrongArgument,  // number `offset` was `passed`, and is taken as `wanted`
    Overlap,        // of `size` bytes that are copied from `offset` to `otherOffset`
    UnsetValue,
    UnsetMemory,  // the library looks at it, or a strict function loads it
    Complaint,    // of the library's
    // Only in a strict function.
    NotCharacter,  // the number `offset` is converted to one
    NoCells,       // `offset` of them are allocated
    Leak,          // of `size` blocks, among them `object`
  };

  Is is = Is::Null;
  Use use = Use::Read;
  ObjectFacts::Event at;
  VariableId variable = kNo<VariableId>;  // that has the pointer or the unset value
  uint64_t address = 0;
  uint64_t size = 0;
  std::optional<ObjectFacts> object;
  int64_t offset = 0;  // from the object's start; or the number of an argument or an element, from 0
  int64_t otherOffset = 0;
  StatementId origin = kNo<StatementId>;  // of unset bits
  Prototype called;
  Prototype expected;
  PassedType passed;
  PassedType wanted;
  std::string complaint;
};

/// What has happened, on which line, and where the object was made and ended.
std::string describe(const Violation& violation, const StatementIndex& statements);

}  // namespace spillway::interp
