#include "core/front/sir/shape_parser.h"

#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/front/sir/function_parser.h"
#include "core/front/sir/synonyms.h"
#include "core/ir/literal.h"
#include "core/program/data.h"

namespace spillway::sir {
namespace {

bool rejectDepth(Reader& reader, Span place) {
  return reader.fail(place, fmt::format("structs and arrays may be nested at most {} deep", limits::kNesting));
}

bool isWithinLimits(Reader& reader, const Shape& shape, Span place) {
  if (shape.depth > limits::kNesting) return rejectDepth(reader, place);
  return shape.size <= limits::kDataBytes || reader.fail(place, fmt::format("this is larger than the limit of {} MiB",
                                                                            limits::kDataBytes / limits::kMebibyte));
}

class ShapeParser {
 public:
  explicit ShapeParser(Reader& reader) : reader_(reader), shapes_(reader.shapes()) {}

  std::optional<StatedShape> parseStated() {
    const std::optional<ShapeId> innermost = parseInnermost();
    if (!innermost) return std::nullopt;
    const bool lacksLength = reader_.at("[") && reader_.followedBy("]");
    if (lacksLength) {
      reader_.take();
      reader_.take();
    }
    const std::optional<ShapeId> shape = parseLengths(*innermost);
    if (!shape) return std::nullopt;
    return StatedShape{*shape, lacksLength};
  }

  // One that is broken still gets its name and the fields that were read, so that its uses are no errors as well.
  void parseDeclaration() {
    reader_.take();
    const std::optional<Span> name = reader_.expectName("the struct's name");
    Shape record;
    if (name && isNewName(*name)) record.name = reader_.textOf(*name);
    const bool isWhole = name && reader_.expect("{", "and the struct's fields") && parseFields(record, *name) &&
                         parseAlignment(reader_, record.alignment) &&
                         (reader_.atLineEnd() || reader_.unexpected("the end of the line"));
    if (!isWhole && !atNextItem(reader_)) reader_.skipLine();
    shapes_.addStruct(std::move(record));
  }

 private:
  bool isNewName(Span name) {
    const std::string_view text = reader_.textOf(name);
    if (text.find('.') != std::string_view::npos) return rejectDot(name);
    if (findWord(text, kNamesOfTypesThat<isRaw>) || reader_.classNamed(text))
      return reader_.fail(name, inQuotes(text) + " is a type already, so no struct can have that name");
    return shapes_.structNamed(text) == kNo<ShapeId> ||
           reader_.fail(name, fmt::format("the struct {} is already defined", inQuotes(text)));
  }

  bool rejectDot(Span name) {
    return reader_.fail(name, "the names of structs and their fields have no dots",
                        "a dot parts them, as in 'Point.x'");
  }

  bool parseFields(Shape& record, Span name) {
    bool isWhole = true;
    while (!reader_.accept("}")) {
      if (!reader_.hasMore() || atNextItem(reader_))
        return isWhole && reader_.fail(name, fmt::format("{} has no closing '}}'", inQuotes(reader_.textOf(name))));
      if (reader_.atLineEnd()) {
        reader_.take();
      } else if (!parseField(record)) {
        isWhole = false;
        while (!reader_.atStatementEnd()) reader_.take();
      }
    }
    return isWhole && (!record.members.empty() || reader_.fail(name, "a struct needs a field"));
  }

  bool parseField(Shape& record) {
    const std::optional<Span> name = reader_.expectName("a field's name");
    if (!name) return false;
    const std::string_view text = reader_.textOf(*name);
    if (!reader_.accept(":")) return reader_.unexpected("':' and the field's type", "as in 'value: i64'");
    if (text.find('.') != std::string_view::npos) return rejectDot(*name);
    if (record.memberNumbers.contains(text)) return reader_.fail(*name, "two fields are called " + inQuotes(text));
    return parseMember(record, text) && (reader_.atStatementEnd() || reader_.expect(",", "or the end of the line"));
  }

  bool parseMember(Shape& record, std::string_view name) {
    const Span start = reader_.token().span;
    const std::optional<StatedShape> stated = parseStated();
    if (!stated) return false;
    if (stated->lacksLength) return reader_.fail(start.through(reader_.lastTaken()), "this array needs a length");
    std::optional<uint32_t> offset;
    if (reader_.accept("@")) {
      offset = parseCount(reader_, "the field's offset");
      if (!offset) return false;
    }
    shapes_.addMember(record, name, stated->shape, offset);
    if (isWithinLimits(reader_, record, start)) return true;
    record = {.name = record.name};
    return false;
  }

  std::optional<ShapeId> parseInnermost() {
    if (reader_.at("{")) return parseNamelessStruct();
    const Span name = reader_.token().span;
    if (const std::optional<ShapeId> id = reader_.acceptStruct()) return id;
    if (const std::optional<size_t> index = findWord(reader_.text(), kNamesOfTypesThat<isRaw>)) {
      reader_.take();
      return shapes_.of(kTypesThat<isRaw>[*index]);
    }
    if (reader_.classNamed(reader_.text())) {
      reader_.fail(name, inQuotes(reader_.text()) + " is a class, and raw memory cannot hold references",
                   "the collector would not find them there");
    } else if (reader_.at(TokenKind::Name) && hintForForeignType(reader_.text()).empty()) {
      reader_.fail(name, "no type is called " + inQuotes(reader_.text()),
                   "a struct is declared before one that holds it, and a link to one is a 'ptr'");
    } else {
      reader_.expectType();
    }
    return std::nullopt;
  }

  std::optional<ShapeId> parseNamelessStruct() {
    const Span brace = reader_.take();
    Shape record;
    const bool isWhole = (++depth_ <= limits::kNesting || rejectDepth(reader_, brace)) &&
                         reader_.readLines("}", [&] { return parseMember(record, ""); }) &&
                         (!record.members.empty() || reader_.fail(brace, "a struct needs a field"));
    --depth_;
    return isWhole ? std::optional(shapes_.addStruct(std::move(record))) : std::nullopt;
  }

  // As in C, `i32[2][3]` is two arrays of three.
  std::optional<ShapeId> parseLengths(ShapeId innermost) {
    std::vector<std::pair<uint32_t, Span>> lengths;
    while (reader_.accept("[")) {
      const std::optional<uint32_t> length = parseCount(reader_, "the array's length");
      const Span place = reader_.lastTaken();
      if (!length || !reader_.expect("]", "after the length")) return std::nullopt;
      lengths.emplace_back(*length, place);
    }
    std::optional<ShapeId> shape = innermost;
    for (; shape && !lengths.empty(); lengths.pop_back())
      shape = makeArrayShape(reader_, *shape, lengths.back().first, lengths.back().second);
    return shape;
  }

  Reader& reader_;
  Shapes& shapes_;
  uint32_t depth_ = 0;
};

}  // namespace

std::optional<StatedShape> parseShape(Reader& reader) { return ShapeParser(reader).parseStated(); }

void parseStruct(Reader& reader) { ShapeParser(reader).parseDeclaration(); }

std::optional<ShapeId> makeArrayShape(Reader& reader, ShapeId element, uint64_t length, Span place) {
  const ShapeId array = reader.shapes().arrayOf(element, static_cast<uint32_t>(length));
  return isWithinLimits(reader, reader.shapes()[array], place) ? std::optional(array) : std::nullopt;
}

std::optional<uint32_t> parseCount(Reader& reader, std::string_view what) {
  if (!reader.at(TokenKind::Number)) {
    reader.unexpected(what, "it must be a literal");
    return std::nullopt;
  }
  const Result<uint64_t> count = parseLiteral(reader.text(), Type::I32);
  const Span span = reader.take();
  if (count && *count <= INT32_MAX) return static_cast<uint32_t>(*count);
  reader.fail(span, count ? fmt::format("{} must be from 0 to {}", what, INT32_MAX) : count.error());
  return std::nullopt;
}

bool parseAlignment(Reader& reader, uint32_t& alignment) {
  if (!reader.acceptWord("align")) return true;
  const std::optional<uint32_t> bytes = parseCount(reader, "an alignment in bytes");
  if (!bytes) return false;
  if (!program::isAlignment(*bytes))
    return reader.fail(reader.lastTaken(), fmt::format("an alignment is a power of two, up to {}", limits::kAlignment));
  alignment = *bytes;
  return true;
}

}  // namespace spillway::sir
