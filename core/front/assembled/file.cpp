#include "core/front/assembled/file.h"

#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/front/assembly/assemble.h"

namespace spillway::assembled {
namespace {

Span firstSpanIn(const object::Assembly::Section& section) {
  return section.pieces.empty() ? Span() : section.pieces.front().span;
}

void checkSection(const object::Assembly::Section& section, Diagnostics& diagnostics) {
  const auto isNamed = [&](std::string_view start) { return section.name.starts_with(start); };
  const bool listsHooks = isNamed(".init_array") || isNamed(".fini_array") || isNamed(".preinit_array") ||
                          isNamed(".ctors") || isNamed(".dtors");
  if (listsHooks && section.size > 0) {
    diagnostics.error(firstSpanIn(section), "nothing would run the functions in " + inQuotes(section.name),
                      "call them from main");
  }
  if (section.alignment > limits::kAlignment)
    diagnostics.error(firstSpanIn(section), fmt::format("nothing can be aligned to more than {}", limits::kAlignment));
}

// Each few of those bytes are a row of the listing.
void checkDataInCode(const object::Assembly& assembly, Diagnostics& diagnostics) {
  uint64_t total = 0;
  for (const object::Assembly::Section& section : assembly.sections) {
    if (section.is != object::Assembly::Section::Is::Code) continue;
    total += section.alignment;
    for (const object::Assembly::Piece& piece : section.pieces) {
      total += piece.is == object::Assembly::Piece::Is::Instruction ? 0 : piece.size;
      if (total <= limits::kMebibyte) continue;
      return diagnostics.error(piece.span,
                               "this takes the file past the limit of 1 MiB of data and padding among its code",
                               "put data in .data, .rodata or .bss");
    }
  }
}

}  // namespace

File readFile(const SourceFile& source, Diagnostics& diagnostics) {
  const assembly::Dialect dialect =
      source.language == Language::Nasm ? assembly::Dialect::Nasm : assembly::Dialect::Gas;
  File file = {source.text, assembly::assemble(source.text, dialect, diagnostics, source.name)};
  for (const object::Assembly::Section& section : file.assembly.sections) checkSection(section, diagnostics);
  checkDataInCode(file.assembly, diagnostics);
  for (const Span line : file.assembly.prototypes) {
    std::optional<Header> header = readHeader(file.text, line, diagnostics);
    if (!header) continue;
    const Span name = header->name;
    if (!file.headers.try_emplace(std::string(name.of(file.text)), std::move(*header)).second)
      diagnostics.error(name, fmt::format("the types of {} are stated already", inQuotes(name.of(file.text))));
  }
  return file;
}

}  // namespace spillway::assembled
