#include "core/render/items.h"

#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/ir/literal.h"

namespace spillway::render {
namespace {

using inspect::ItemPart;

std::string textOfBytes(const ItemPart& part) {
  if (part.bytes.empty()) return "zeros";
  const std::string text = stringLiteral(std::string(part.bytes.begin(), part.bytes.end()));
  if (part.isCut) return text + "...";
  const size_t zeros = part.size - part.bytes.size();
  return zeros == 0 ? text : fmt::format("{}, then {}", text, counted(zeros, "zero"));
}

std::string rowOfPart(const ItemPart& part, const Compilation& compilation) {
  const bool hasType = part.type != kNo<program::SourceTypeId>;
  const std::string type = hasType ? compilation.program().sourceTypes[part.type].name : "";
  const std::string name = part.is == ItemPart::Is::Padding ? "padding" : hasType ? part.path : "...";
  std::string row =
      fmt::format("  +{:<6} {:>5}  {:<14}  {:<8}  {}", part.offset, part.size, name, type, valueOf(part, compilation));
  row.erase(row.find_last_not_of(' ') + 1);
  return row + '\n';
}

}  // namespace

std::string valueOf(const ItemPart& part, const Compilation& compilation) {
  switch (part.is) {
    case ItemPart::Is::Number:
      return valueText(part.bytes, part.type, compilation.program().sourceTypes);
    case ItemPart::Is::Address:
      return fmt::format("&{}{}", compilation.nameOf(part.target),
                         part.addend == 0 ? "" : fmt::format("{:+}", part.addend));
    case ItemPart::Is::Text:
      return textOfBytes(part);
    case ItemPart::Is::Padding:
    case ItemPart::Is::Rest:
      break;
  }
  return "";
}

std::string itemsView(const Compilation& compilation, std::optional<FunctionId> user) {
  const std::vector<inspect::ItemReport> items = inspect::reportOnItems(compilation, user);
  std::string text = items.empty() ? "no data\n" : "";
  for (const inspect::ItemReport& item : items) {
    const program::Data& data = compilation.program().data[item.id];
    text += fmt::format("{} {} at {:#x}: {}, aligned to {}\n", data.isConstant ? "const" : "data",
                        compilation.nameOf(item.id), item.address, counted(data.size, "byte"), data.alignment);
    for (const ItemPart& part : item.parts) text += rowOfPart(part, compilation);
  }
  return text;
}

}  // namespace spillway::render
