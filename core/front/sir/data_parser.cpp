#include "core/front/sir/data_parser.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/front/sir/shape_parser.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

/// The shape says what each value must be, so its depth bounds the recursion.
class DataParser {
 public:
  DataParser(Reader& reader, DataItem& item, uint64_t room)
      : reader_(reader), shapes_(reader.shapes()), item_(item), room_(room) {}

  bool parse() {
    if (!reader_.accept(":")) return parseUntyped();
    const std::optional<StatedShape> stated = parseShape(reader_);
    if (!stated || !parseAlignment(reader_, item_.alignment)) return false;
    if (stated->lacksLength)
      return reader_.expect("=", "and the elements, or else a length") && parseAll(stated->shape);
    if (!takeShape(stated->shape)) return false;
    if (reader_.accept("=")) return parseValue(item_.shape, 0) && parseAlignment(reader_, item_.alignment);
    return !item_.isConstant || reader_.unexpected("'=' and the constant's value");
  }

 private:
  bool parseUntyped() {
    if (!reader_.at("=") || reader_.following().kind != TokenKind::String) {
      const std::string example = fmt::format("{} {}: i32 = 0", item_.isConstant ? "const" : "data", item_.name);
      return reader_.unexpected("':' and a type", "only a string needs none; write " + inQuotes(example));
    }
    reader_.take();
    return parseAll(shapes_.of(Type::I8));
  }

  /// An array that is as long as its list.
  bool parseAll(ShapeId element) {
    const uint64_t most = room_ / std::max<uint64_t>(shapes_[element].size, 1);
    const std::optional<uint64_t> length = parseElements(element, most, 0);
    const std::optional<ShapeId> array = length ? makeArrayShape(reader_, element, *length, item_.span) : std::nullopt;
    return array && takeShape(*array) && parseAlignment(reader_, item_.alignment);
  }

  bool takeShape(ShapeId shape) {
    if (shapes_[shape].size > room_) return reader_.fail(item_.span, describeLackOfRoom());
    item_.shape = shape;
    return true;
  }

  static std::string describeLackOfRoom() {
    return fmt::format("this takes the program past the limit of {} MiB of data",
                       limits::kDataBytes / limits::kMebibyte);
  }

  bool parseValue(ShapeId id, uint64_t offset) {
    const Shape& shape = shapes_[id];
    if (shape.isArray()) return parseElements(shape.element, shape.length, offset).has_value();
    if (shape.isStruct()) return parseMembers(id, offset);
    return isPointer(shape.value) ? parseAddress(offset) : parseNumber(shape.value, offset);
  }

  /// Gives their number. There may be fewer than `most`, and the rest are zeros.
  std::optional<uint64_t> parseElements(ShapeId element, uint64_t most, uint64_t offset) {
    if (reader_.at(TokenKind::String) && shapes_[element].value == Type::I8) return parseCharacters(most, offset);
    uint64_t count = 0;
    const auto parseElement = [&] {
      if (count == most) return rejectSurplus(most, "element");
      return parseValue(element, offset + count++ * shapes_[element].size);
    };
    if (!reader_.expect("[", "and a list of elements") || !reader_.readLines("]", parseElement)) return std::nullopt;
    return count;
  }

  // As in C, the final 0 is left out where the characters fill the array.
  std::optional<uint64_t> parseCharacters(uint64_t most, uint64_t offset) {
    const std::optional<std::string> text = reader_.expectString("text");
    if (!text) return std::nullopt;
    if (text->size() > most) {
      reader_.fail(reader_.lastTaken(),
                   fmt::format("this has {}, but there is room for {}", counted(text->size(), "byte"), most));
      return std::nullopt;
    }
    put(text->data(), text->size(), offset);
    return text->size() + 1;
  }

  bool parseMembers(ShapeId id, uint64_t offset) {
    size_t count = 0;
    const auto parseMember = [&] {
      const std::vector<Shape::Member>& members = shapes_[id].members;
      if (count == members.size()) return rejectSurplus(count, "field");
      const Shape::Member member = members[count++];
      return parseValue(member.shape, offset + member.offset);
    };
    return reader_.expect("{", "and the values of the fields") && reader_.readLines("}", parseMember);
  }

  bool rejectSurplus(uint64_t most, std::string_view part) {
    const bool isSized = item_.shape != kNo<ShapeId>;
    return reader_.fail(reader_.token().span,
                        isSized ? "there is room for only " + counted(most, part) : describeLackOfRoom());
  }

  bool parseNumber(Type type, uint64_t offset) {
    const std::optional<uint64_t> bits = expectNumber(type);
    if (bits) put(&*bits, sizeOf(type), offset);
    return bits.has_value();
  }

  std::optional<uint64_t> expectNumber(Type type) {
    if (!reader_.at(TokenKind::Number) && !isWrittenAsFloat(reader_.text())) {
      reader_.unexpected(fmt::format("an {}", nameOf(type)),
                         reader_.at(TokenKind::Name) ? "only a ptr can be given a name" : "");
      return std::nullopt;
    }
    const Result<uint64_t> bits = parseLiteral(reader_.text(), type);
    const Span span = reader_.take();
    if (!bits) reader_.fail(span, bits.error());
    return bits ? std::optional(*bits) : std::nullopt;
  }

  bool parseAddress(uint64_t offset) {
    if (reader_.text() == kNull) {
      reader_.take();
      return true;
    }
    DataItem::Address& address = item_.addresses.emplace_back(DataItem::Address{static_cast<uint32_t>(offset)});
    if (!reader_.accept("(")) return parseTarget(address);
    const bool isOffset = reader_.acceptWord("offset");
    if (!isOffset && !reader_.acceptWord("addr")) return reader_.unexpected("'offset' or 'addr'");
    if (!parseTarget(address)) return false;
    if (isOffset) {
      const std::optional<uint64_t> bytes =
          reader_.expect(",", "and a number of bytes") ? expectNumber(Type::I64) : std::nullopt;
      if (!bytes) return false;
      address.addend = static_cast<int64_t>(*bytes);
    }
    return reader_.expect(")", "after the address");
  }

  bool parseTarget(DataItem::Address& address) {
    address.span = reader_.token().span;
    address.line = reader_.line();
    if (!reader_.at(TokenKind::String)) return reader_.expectName("a name, a string or null").has_value();
    address.text = reader_.expectString("text");
    return address.text.has_value();
  }

  void put(const void* bytes, size_t size, uint64_t offset) {
    if (size == 0) return;
    item_.bytes.resize(std::max<size_t>(item_.bytes.size(), static_cast<size_t>(offset + size)));
    std::memcpy(&item_.bytes[static_cast<size_t>(offset)], bytes, size);
  }

  Reader& reader_;
  Shapes& shapes_;
  DataItem& item_;
  uint64_t room_;
};

}  // namespace

bool parseData(Reader& reader, Tree& tree) {
  const bool isConstant = reader.atWord("const");
  reader.take();
  const std::optional<Span> name = reader.expectName("a name");
  if (!name) return false;
  DataItem item = {.name = reader.textOf(*name), .span = *name, .line = reader.line(), .isConstant = isConstant};
  const bool isWhole = DataParser(reader, item, limits::kDataBytes - tree.dataSize).parse();
  if (isWhole) {
    tree.dataSize += tree.shapes[item.shape].size;
  } else {
    item = {.name = item.name, .span = item.span, .line = item.line, .shape = tree.shapes.of(Type::I8)};
  }
  tree.data.add(std::move(item));
  return isWhole;
}

}  // namespace spillway::sir
