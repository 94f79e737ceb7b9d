#include "core/front/assembled/rough_outline.h"

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/front/assembly/colouring.h"

namespace spillway::assembled {
namespace {

void addRoughLabel(front::Outline& outline, const std::string& name, uint32_t line, bool isInCode) {
  if (!isInCode) {
    outline.data.push_back({name});
  } else if (!name.starts_with('.')) {
    outline.functions.add({name});
  } else {
    if (outline.functions.empty()) outline.functions.add({});
    outline.functions[idAt<FunctionId>(outline.functions.size() - 1)].labels.push_back({name, line});
  }
}

}  // namespace

front::Outline roughOutlineOf(std::string_view text, assembly::Dialect dialect) {
  front::Outline outline;
  bool isInCode = true;
  for (uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    const std::vector<front::ColouredToken> tokens = assembly::colourLine(line, dialect);
    if (tokens.empty()) continue;
    const std::string_view first = tokens[0].span.of(line);
    const std::string_view second = tokens.size() > 1 ? tokens[1].span.of(line) : "";
    const bool isSymbol = tokens[0].role == front::Role::Label || tokens[0].role == front::Role::Function;
    const bool isDefined = second == ":" || (!second.empty() && tokens[1].role == front::Role::Keyword);
    if (isSymbol && isDefined) {
      addRoughLabel(outline, std::string(first), number, isInCode);
    } else if (withoutLeading(first, ".") == "section") {
      isInCode = second.starts_with(".text");
    } else if (first == ".text" || first == ".data" || first == ".bss") {
      isInCode = first == ".text";
    }
  }
  return outline;
}

}  // namespace spillway::assembled
