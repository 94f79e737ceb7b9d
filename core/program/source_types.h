#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/id.h"
#include "core/base/result.h"
#include "core/meta/type.h"

namespace spillway::program {

enum class SourceTypeId : uint32_t {};

/// A type of the source's language. It never bears on the code: it only says how a variable's bytes are to be read.
struct SourceType {
  enum class Is : uint8_t { Number, Unsigned, Truth, Character, Array, Record };  // a character is a code point

  struct Member {
    std::string name;
    SourceTypeId type{};
    uint32_t offset = 0;
  };

  Is is = Is::Number;
  std::string name;  // as its language writes it: `struct point`
  uint32_t size = 0;
  Type scalar = Type::None;                  // of a number, signed or not, which may be a ptr
  SourceTypeId element = kNo<SourceTypeId>;  // of an array, which has as many as fill its size; or what a ptr points at
  std::vector<Member> members;               // of a record

  bool hasParts() const { return is == Is::Array || is == Is::Record; }
};

/// A type is made only of those before it.
using SourceTypes = IdMap<SourceTypeId, SourceType>;

/// Whether all of its parts are among `earlier`, and lie within its size.
bool isWellFormed(const SourceType& type, const SourceTypes& earlier);

/// A number within a value.
struct Leaf {
  std::string path;  // `from.x`, `[2]`
  const SourceType* type = nullptr;
  uint32_t offset = 0;
};

/// The one that has a byte, in the first member of a union that does. Padding has none.
std::optional<Leaf> leafAt(uint32_t offset, SourceTypeId type, const SourceTypes& types);

/// A literal of a type without parts: `7`, `true`, `'a'`.
std::string scalarText(uint64_t bits, const SourceType& type);
/// Reads one back. A character may also stand bare, as it does on a command line.
Result<uint64_t> parseScalar(std::string_view text, const SourceType& type);

/// The value that these bytes hold, as `{x: 1, y: [2, 3]}`. There must be as many as the type's size.
std::string valueText(std::span<const uint8_t> bytes, SourceTypeId type, const SourceTypes& types);

}  // namespace spillway::program
