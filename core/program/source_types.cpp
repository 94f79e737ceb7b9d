#include "core/program/source_types.h"

#include <algorithm>
#include <cstring>

#include "core/base/bits.h"
#include "core/base/diagnostic.h"
#include "core/ir/character_literal.h"
#include "core/ir/literal.h"

namespace spillway::program {
namespace {

std::string numberText(const uint8_t* bytes, const SourceType& type) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes, type.size);
  return scalarText(bits, type);
}

// Other languages also write +3 and .5.
std::string inOurSpelling(std::string_view number) {
  std::string text(number.starts_with('+') ? number.substr(1) : number);
  const size_t first = text.starts_with('-') ? 1 : 0;
  if (text.size() > first + 1 && text[first] == '.') text.insert(first, "0");
  return text;
}

/// Types nest as deeply as their source likes, so those that are open are kept as data.
class ValueWriter {
 public:
  explicit ValueWriter(const SourceTypes& types) : types_(types) {}

  std::string write(const uint8_t* bytes, SourceTypeId type) {
    begin(bytes, types_[type]);
    while (!open_.empty()) advance();
    return std::move(text_);
  }

 private:
  struct Aggregate {
    const uint8_t* bytes;
    const SourceType* type;
    size_t written = 0;
  };

  void begin(const uint8_t* bytes, const SourceType& type) {
    if (!type.hasParts()) {
      text_ += numberText(bytes, type);
      return;
    }
    text_ += type.is == SourceType::Is::Array ? '[' : '{';
    open_.push_back({bytes, &type});
  }

  void advance() {
    const auto [bytes, type, index] = open_.back();
    const bool isArray = type->is == SourceType::Is::Array;
    if (index == partCountOf(*type)) {
      text_ += isArray ? ']' : '}';
      return open_.pop_back();
    }
    ++open_.back().written;
    if (index > 0) text_ += ", ";
    if (isArray) return begin(bytes + index * types_[type->element].size, types_[type->element]);
    const SourceType::Member& member = type->members[index];
    if (!member.name.empty()) text_ += member.name + ": ";
    begin(bytes + member.offset, types_[member.type]);
  }

  size_t partCountOf(const SourceType& type) const {
    if (type.is == SourceType::Is::Record) return type.members.size();
    return type.size == 0 ? 0 : type.size / types_[type.element].size;
  }

  const SourceTypes& types_;
  std::vector<Aggregate> open_;
  std::string text_;
};

}  // namespace

bool isWellFormed(const SourceType& type, const SourceTypes& earlier) {
  const auto fits = [&](SourceTypeId part, uint64_t offset) {
    return indexOf(part) < earlier.size() && offset + earlier[part].size <= type.size;
  };
  switch (type.is) {
    case SourceType::Is::Number:
      return isScalarOrPointer(type.scalar) && sizeOf(type.scalar) == type.size;
    case SourceType::Is::Unsigned:
    case SourceType::Is::Truth:
    case SourceType::Is::Character:
      return isInteger(type.scalar) && sizeOf(type.scalar) == type.size;
    case SourceType::Is::Array:
      return type.size == 0 || (fits(type.element, 0) && earlier[type.element].size > 0);
    case SourceType::Is::Record:
      break;
  }
  return std::all_of(type.members.begin(), type.members.end(),
                     [&](const SourceType::Member& member) { return fits(member.type, member.offset); });
}

std::optional<Leaf> leafAt(uint32_t offset, SourceTypeId type, const SourceTypes& types) {
  Leaf leaf = {.type = &types[type]};
  while (leaf.type->hasParts()) {
    const uint32_t within = offset - leaf.offset;
    if (within >= leaf.type->size) return std::nullopt;
    if (leaf.type->is == SourceType::Is::Array) {
      const SourceType& element = types[leaf.type->element];
      leaf = {leaf.path + '[' + std::to_string(within / element.size) + ']', &element, offset - within % element.size};
      continue;
    }
    const auto holds = [&](const SourceType::Member& each) { return within - each.offset < types[each.type].size; };
    const auto member = std::find_if(leaf.type->members.begin(), leaf.type->members.end(), holds);
    if (member == leaf.type->members.end()) return std::nullopt;
    const char* const dot = leaf.path.empty() || member->name.empty() ? "" : ".";
    leaf = {leaf.path + dot + member->name, &types[member->type], leaf.offset + member->offset};
  }
  return leaf;
}

// A register may hold anything, and what is no value of the type is shown as the number that it is.
std::string scalarText(uint64_t bits, const SourceType& type) {
  bits = zeroExtend(bits, widthOf(type.scalar));
  if (type.is == SourceType::Is::Truth && bits <= 1) return bits == 1 ? "true" : "false";
  if (type.is == SourceType::Is::Character && (bits == '\'' || bits == '\\'))
    return {'\'', '\\', static_cast<char>(bits), '\''};
  if (type.is == SourceType::Is::Character && isCodePoint(bits)) return characterLiteral(static_cast<char32_t>(bits));
  return type.is == SourceType::Is::Unsigned ? std::to_string(bits) : literalText(bits, type.scalar);
}

Result<uint64_t> parseScalar(std::string_view text, const SourceType& type) {
  if (type.is == SourceType::Is::Truth) {
    if (text == "true" || text == "false") return uint64_t{text == "true" ? 1U : 0U};
    return Failure{"a " + type.name + " is true or false, not " + inQuotes(text)};
  }
  if (type.is != SourceType::Is::Character) return parseLiteral(inOurSpelling(text), type.scalar);
  const std::optional<char32_t> code = parseCharacter(text);
  if (!code) return Failure{"a " + type.name + " is one character, not " + inQuotes(text)};
  return uint64_t{*code};
}

std::string valueText(std::span<const uint8_t> bytes, SourceTypeId type, const SourceTypes& types) {
  return ValueWriter(types).write(bytes.data(), type);
}

}  // namespace spillway::program
