#include "core/program/declarations.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/ir/literal.h"
#include "core/meta/library.h"
#include "core/meta/runtime_entry.h"

namespace spillway::program {
namespace {

std::string declarationOf(const Aggregate& aggregate) {
  std::vector<std::string> fields;
  for (const Aggregate::Part& part : aggregate.parts)
    fields.push_back(fmt::format("at{}_{}: {} @{}", part.offset, fields.size(), nameOf(part.type), part.offset));
  if (fields.empty()) fields.push_back(fmt::format("bytes: i8[{}]", aggregate.size));
  return fmt::format("struct {} {{ {} }} align {}", aggregate.name, fmt::join(fields, ", "), aggregate.alignment);
}

/// An item of data as a struct of plain bytes and addresses, which says all about it that bears on a run.
class DataWriter {
 public:
  DataWriter(const Data& item, const Draft& draft) : item_(item), draft_(draft) {}

  std::string write() {
    for (const Data::Address& address : item_.addresses) {
      if (address.offset > end_) addBytes(address.offset);
      addAddress(address);
    }
    if (end_ < item_.size || types_.empty()) addBytes(item_.size);
    const auto joined = [&](const std::vector<std::string>& parts) {
      return item_.addresses.empty() ? parts[0] : fmt::format("{{{}}}", fmt::join(parts, ", "));
    };
    return fmt::format("{} {}: {} align {} = {}", item_.isConstant ? "const" : "data", item_.name, joined(types_),
                       item_.alignment, joined(values_));
  }

 private:
  void addBytes(uint32_t end) {
    const auto at = [&](size_t offset) { return item_.bytes.data() + std::min(offset, item_.bytes.size()); };
    std::string bytes(at(end_), at(end));
    bytes.erase(bytes.find_last_not_of('\0') + 1);
    types_.push_back(fmt::format("i8[{}]", end - end_));
    values_.push_back(stringLiteral(bytes));
    end_ = end;
  }

  void addAddress(const Data::Address& address) {
    const std::string name = nameOf(address.symbol, draft_);
    types_.push_back(fmt::format("ptr @{}", address.offset));
    values_.push_back(address.addend == 0 ? name : fmt::format("(offset {}, {})", name, address.addend));
    end_ = address.offset + sizeOf(Type::Ptr);
  }

  const Data& item_;
  const Draft& draft_;
  uint32_t end_ = 0;
  std::vector<std::string> types_;
  std::vector<std::string> values_;
};

}  // namespace

std::string nameOf(Symbol symbol, const Draft& draft) {
  if (symbol.is() == Symbol::Is::Function) return draft.functions[symbol.function()].name;
  if (symbol.is() == Symbol::Is::Data) return draft.data[symbol.data()].name;
  if (symbol.is() == Symbol::Is::Library) return symbolOf(LibraryId{symbol.index()}).name;
  std::string name = "runtime";
  if (symbol != kAllStubs) name.append(".").append(kRuntimeEntryNames[symbol.index()]);
  std::replace(name.begin(), name.end(), ' ', '_');
  return name;
}

std::vector<std::string> declarationsOf(const Draft& draft) {
  std::vector<std::string> lines;
  for (const Aggregate& aggregate : draft.aggregates) lines.push_back(declarationOf(aggregate));
  for (const Data& item : draft.data) lines.push_back(DataWriter(item, draft).write());
  return lines;
}

}  // namespace spillway::program
