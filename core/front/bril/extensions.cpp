#include "core/front/bril/extensions.h"

#include <fmt/format.h>

namespace spillway::bril {
namespace {

struct ForeignWord {
  std::string_view word;
  Usage usage;
  std::string_view extension;
};

constexpr ForeignWord kForeignWords[] = {
    {"speculate", Usage::Operation, "speculation"},
    {"commit", Usage::Operation, "speculation"},
    {"guard", Usage::Operation, "speculation"},
    {"from", Usage::Item, "import"},
    {"imports", Usage::Item, "import"},
    {"any", Usage::Type, "dynamic types"},
    {"struct", Usage::Item, "struct"},
    {"structs", Usage::Item, "struct"},
    {"getmbr", Usage::Operation, "struct"},
    {"isnull", Usage::Operation, "struct"},
    {"nullptr", Usage::Literal, "struct"},
};

}  // namespace

std::optional<std::string> refusalOf(std::string_view word, Usage usage) {
  for (const ForeignWord& each : kForeignWords) {
    if (each.word != word || each.usage != usage) continue;
    return fmt::format("'{}' belongs to Bril's {} extension, which is not supported; {}", word, each.extension,
                       each.extension == "import" ? "add the other file with --with, or in a tab of its own"
                                                  : "floats, memory, characters, bit casts and SSA are");
  }
  return std::nullopt;
}

}  // namespace spillway::bril
