#include "core/render/items.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/ir/literal.h"

namespace spillway::render {
namespace {

using inspect::ItemPart;

// Zeros at the end are how a buffer starts, and one is how a string ends.
std::string textOfBytes(const ItemPart& part) {
  std::string text(part.bytes.begin(), part.bytes.end());
  const bool isCut = part.size > text.size();
  const size_t used = text.find_last_not_of('\0') + 1;
  if (!isCut && used == 0) return "zeros";
  if (!isCut && text.size() > used + 1) return stringLiteral(text.substr(0, used)) + ", then zeros";
  return stringLiteral(text) + (isCut ? "..." : "");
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
