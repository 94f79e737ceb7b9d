#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/id.h"
#include "core/meta/type.h"

/// The names that the C library has, and their types. What they do is in core/libc.
namespace spillway {

/// A place in the catalogue. It may differ between releases, so nothing stores one.
enum class LibraryId : uint32_t {};

/// The catalogue never outgrows these, so an address map can be drawn without it.
constexpr uint32_t kMostLibrarySymbols = 448;
constexpr uint32_t kLibraryDataBytes = 8192;

struct LibrarySymbol {
  std::string name;
  std::string declaration;   // as C writes it, without the semicolon
  std::string_view header;   // that declares it, such as "stdio.h"; none for a name that only compilers write
  std::string_view summary;  // a sentence
  /// The symbol itself, or the function for which it is another name.
  LibraryId original{};
  bool isFunction = true;

  // Of a function. An `int` is i32, a `long` or a `size_t` i64, and a `va_list` a pointer, under both conventions.
  std::vector<Type> parameters;
  Type result = Type::None;
  bool isVariadic = false;

  // Of data. It can be written, is aligned to 16, and starts as zeros or as the address of `pointsAt`.
  uint32_t size = 0;
  uint32_t offset = 0;  // among the library's data, in a machine's memory
  LibraryId pointsAt = kNo<LibraryId>;
};

/// By id.
std::span<const LibrarySymbol> librarySymbols();
inline const LibrarySymbol& symbolOf(LibraryId id) { return librarySymbols()[indexOf(id)]; }

std::optional<LibraryId> librarySymbolNamed(std::string_view name);

}  // namespace spillway
