#include "core/meta/library.h"

#include <algorithm>
#include <map>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/base/text.h"
#include "core/meta/library_table.h"

namespace spillway {
namespace {

/// Of a result or a parameter, as C declares it.
Type typeDeclaredBy(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (has("*") || has("va_list")) return Type::Ptr;
  if (has("double ")) return Type::F64;
  if (has("float ")) return Type::F32;
  if (has("long ") || has("size_t ")) return Type::I64;
  return has("void") ? Type::None : Type::I32;
}

std::string_view nameDeclaredBy(std::string_view declaration) {
  const std::string_view head = declaration.substr(0, declaration.find_first_of("(["));
  return head.substr(head.find_last_of(" *") + 1);
}

void readParameters(std::string_view list, LibrarySymbol& symbol) {
  while (!list.empty()) {
    // A pointer to a function has commas of its own, and always comes last.
    const size_t end = list.find('(') < list.find(',') ? list.size() : std::min(list.find(','), list.size());
    const std::string_view parameter = trimmed(list.substr(0, end));
    list.remove_prefix(std::min(end + 1, list.size()));
    symbol.isVariadic = parameter == "...";
    if (!symbol.isVariadic && parameter != "void") symbol.parameters.push_back(typeDeclaredBy(parameter));
  }
}

std::string renamed(std::string declaration, std::string_view name) {
  const size_t length = nameDeclaredBy(declaration).size();
  return declaration.replace(declaration.find('(') - length, length, name);
}

std::string twinForFloat(std::string_view declaration) {
  constexpr std::string_view kDouble = "double";
  std::string twin = renamed(std::string(declaration), std::string(nameDeclaredBy(declaration)) + 'f');
  for (size_t at = twin.find(kDouble); at != std::string::npos; at = twin.find(kDouble))
    twin.replace(at, kDouble.size(), "float");
  return twin;
}

class Catalogue {
 public:
  Catalogue() {
    using namespace library_table;
    addFunctions("stdio.h", kStdio);
    addFunctions("stdlib.h", kStdlib);
    addFunctions("string.h", kString);
    addFunctions("ctype.h", kCtype);
    addFunctions("math.h", kMath);
    for (const Function& row : kMath) addFunction("math.h", twinForFloat(row.declaration), row.summary);
    addFunctions("assert.h", kAssert);
    addFunctions("signal.h", kSignal);
    addFunctions("", kSubstitutes);
    for (const Alias& row : kAliases) addAlias(row);
    for (const Data& row : kData) addData(row);
    require(symbols_.size() <= kMostLibrarySymbols && dataSize_ <= kLibraryDataBytes, "the library has no room");
  }

  std::span<const LibrarySymbol> symbols() const { return symbols_; }

  std::optional<LibraryId> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  LibrarySymbol& add(std::string_view header, std::string_view declaration, std::string_view summary) {
    const std::string_view name = nameDeclaredBy(declaration);
    ids_.emplace(name, idAt<LibraryId>(symbols_.size()));
    symbols_.push_back({std::string(name), std::string(declaration), name.starts_with("__") ? "" : header, summary,
                        idAt<LibraryId>(symbols_.size())});
    return symbols_.back();
  }

  LibrarySymbol& addFunction(std::string_view header, std::string_view declaration, std::string_view summary) {
    LibrarySymbol& symbol = add(header, declaration, summary);
    const size_t open = declaration.find('(');
    symbol.result = typeDeclaredBy(declaration.substr(0, open));
    readParameters(declaration.substr(open + 1, declaration.size() - open - 2), symbol);
    return symbol;
  }

  void addFunctions(std::string_view header, std::span<const library_table::Function> rows) {
    for (const library_table::Function& row : rows) addFunction(header, row.declaration, row.summary);
  }

  void addAlias(const library_table::Alias& row) {
    const LibraryId id = *find(row.original);
    const LibrarySymbol original = symbols_[indexOf(id)];
    addFunction(original.header, renamed(original.declaration, row.name), original.summary).original = id;
  }

  void addData(const library_table::Data& row) {
    LibrarySymbol& symbol = add(row.header, row.declaration, row.summary);
    symbol.isFunction = false;
    symbol.size = row.size;
    symbol.offset = dataSize_;
    symbol.pointsAt = find(row.pointsAt).value_or(kNo<LibraryId>);
    dataSize_ += roundUp(row.size, 16U);
  }

  std::vector<LibrarySymbol> symbols_;
  std::map<std::string, LibraryId, std::less<>> ids_;
  uint32_t dataSize_ = 0;
};

const Catalogue& catalogue() {
  static const Catalogue kCatalogue;
  return kCatalogue;
}

}  // namespace

std::span<const LibrarySymbol> librarySymbols() { return catalogue().symbols(); }

std::optional<LibraryId> librarySymbolNamed(std::string_view name) { return catalogue().find(name); }

}  // namespace spillway
