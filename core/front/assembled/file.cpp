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

}  // namespace

File readFile(const SourceFile& source, Diagnostics& diagnostics) {
  const assembly::Dialect dialect =
      source.language == Language::Nasm ? assembly::Dialect::Nasm : assembly::Dialect::Gas;
  File file = {source.text, assembly::assemble(source.text, dialect, diagnostics, source.name)};
  for (const object::Assembly::Section& section : file.assembly.sections) checkSection(section, diagnostics);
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
