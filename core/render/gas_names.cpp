#include "core/render/gas_names.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/words.h"
#include "core/decode/vocabulary.h"

namespace spillway::render {
namespace {

constexpr auto kIntelOperators = std::to_array<std::string_view>(
    {"and",   "or",    "not",    "xor",   "shl",    "shr",     "mod",     "eq",      "ne",   "lt",   "le",
     "gt",    "ge",    "offset", "ptr",   "near",   "far",     "short",   "flat",    "st",   "byte", "word",
     "dword", "fword", "qword",  "tbyte", "mmword", "xmmword", "ymmword", "zmmword", "oword"});

bool isGasNameCharacter(char c) {
  const bool isLetter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<uint8_t>(c) >= 0x80;
  return isLetter || (c >= '0' && c <= '9') || c == '_' || c == '.';
}

bool isSectionName(std::string_view name) {
  return name == "." || name.starts_with(".text") || name.starts_with(".data") || name.starts_with(".rodata") ||
         name.starts_with(".bss");
}

}  // namespace

// Those that are called from outside choose first.
GasNames::GasNames(const Compilation& compilation)
    : compilation_(compilation), functions_(compilation.program().functions.size()) {
  const program::Program& program = compilation.program();
  for (const bool takesLocal : {false, true}) {
    for (const FunctionId id : program.functions.ids()) {
      if (program.functions[id].isLocal == takesLocal) functions_[id] = claim(program.functions[id].name);
    }
  }
  for (const program::Data& item : program.data) items_.add(claim(item.name));
}

std::string GasNames::claim(std::string_view wanted) {
  std::string base(wanted);
  std::replace_if(
      base.begin(), base.end(), [](char c) { return !isGasNameCharacter(c); }, '_');
  if (base.empty() || (base[0] >= '0' && base[0] <= '9') || isSectionName(base)) base.insert(0, "_");
  std::string name = base;
  while (taken_[name]++ > 0) name = fmt::format("{}_{}", base, name == base ? taken_[base] : ++taken_[base]);
  return name;
}

std::string GasNames::of(Symbol symbol) const {
  if (symbol.is() == Symbol::Is::Function) return functions_[symbol.function()];
  return symbol.is() == Symbol::Is::Data ? items_[symbol.data()] : compilation_.nameOf(symbol);
}

std::string GasNames::of(Symbol symbol, int64_t addend) const {
  if (addend == 0) return of(symbol);
  const std::string* found = symbol.is() == Symbol::Is::Function ? labelAt(symbol.function(), addend) : nullptr;
  return found != nullptr ? *found : fmt::format("{}{:+}", of(symbol), addend);
}

const std::string& GasNames::label(FunctionId function, uint32_t offset, std::string_view hint) {
  const auto [entry, isNew] = labels_.try_emplace({function, offset});
  if (!isNew) return entry->second;
  hint = hint.starts_with(".L") ? hint.substr(2) : withoutLeading(hint, ".");
  return entry->second = claim(hint.empty() ? fmt::format(".L{}", labels_.size()) : fmt::format(".L{}", hint));
}

const std::string* GasNames::labelAt(FunctionId function, int64_t offset) const {
  const auto found = labels_.find({function, offset});
  return found == labels_.end() ? nullptr : &found->second;
}

bool GasNames::hasReservedWord() const {
  return std::any_of(taken_.begin(), taken_.end(), [](const auto& entry) {
    return findWord(entry.first, kIntelOperators) || findWord(entry.first, decode::allRegisters());
  });
}

}  // namespace spillway::render
