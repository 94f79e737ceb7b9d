#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/front/assembled/contents.h"
#include "core/front/assembled/line_index.h"
#include "core/front/assembled/rough_outline.h"
#include "core/front/assembled/unit.h"

namespace spillway::assembled {
namespace {

void addTypes(front::Outline::Function& function, const Header& header) {
  std::vector<std::string> types;
  for (const Header::Parameter& parameter : header.parameters) {
    types.push_back(program::nameOf(parameter.type, program::Classes()));
    function.variables.add({parameter.name, types.back(), {parameter.span}});
  }
  if (header.isVariadic) types.emplace_back("...");
  function.signature =
      fmt::format("({}){}", fmt::join(types, ", "),
                  header.result == Type::None ? "" : " -> " + program::nameOf(header.result, program::Classes()));
}

front::Outline outlineIn(Language language, std::string_view text) {
  const SourceFile source = {"", language, std::string(text)};
  Diagnostics diagnostics;
  File file = readFile(source, diagnostics);
  if (diagnostics.hasErrors())
    return roughOutlineOf(text, language == Language::Nasm ? assembly::Dialect::Nasm : assembly::Dialect::Gas);
  const LineIndex lines(text);
  front::Outline outline;
  const auto hasHeader = [&](std::string_view name) { return file.headers.contains(name); };
  for (const Stretch& stretch : divide(file.assembly, hasHeader).stretches) {
    front::Outline::Function function = {nameOf(stretch, file.assembly)};
    if (!stretch.isCode) {
      outline.data.push_back({function.name});
      continue;
    }
    if (hasHeader(function.name)) addTypes(function, file.headers[function.name]);
    for (const SymbolId id : stretch.labels) {
      const Assembly::Symbol& label = file.assembly.symbols[id];
      if (id != stretch.symbol && !label.name.empty())
        function.labels.push_back({label.name, lines.lineOf(label.span)});
    }
    outline.functions.add(std::move(function));
  }
  return outline;
}

}  // namespace

front::Outline outlineOfGas(std::string_view text) { return outlineIn(Language::Gas, text); }
front::Outline outlineOfNasm(std::string_view text) { return outlineIn(Language::Nasm, text); }

}  // namespace spillway::assembled
