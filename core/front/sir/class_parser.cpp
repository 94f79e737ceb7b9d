#include "core/front/sir/class_parser.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/front/sir/function_parser.h"

namespace spillway::sir {
namespace {

bool parseField(Reader& reader, Class& declared) {
  const std::optional<Span> name = reader.expectName("a field's name");
  if (!name) return false;
  if (!reader.accept(":")) return reader.unexpected("':' and the field's type", "as in 'value: i64'");
  const std::optional<Type> type = reader.expectType();
  if (!type) return false;
  if (!isScalarOrPointer(*type) && !isReference(*type))
    return reader.fail(reader.lastTaken(), "a field is a scalar or a reference");

  const auto number = static_cast<uint32_t>(declared.fields.size());
  if (!declared.fieldNumbers.try_emplace(reader.textOf(*name), number).second) {
    return reader.fail(*name, "two fields are called " + inQuotes(reader.textOf(*name)));
  }
  declared.fields.push_back({reader.textOf(*name), *type});
  return reader.atStatementEnd() || reader.expect(",", "or the end of the line");
}

bool parseFields(Reader& reader, Class& declared) {
  bool isWhole = true;
  while (!reader.accept("}")) {
    if (!reader.hasMore() || atNextItem(reader)) {
      // In `{ int x; }` the brace is part of a comment, and of the mistake that is reported already.
      if (!isWhole) return false;
      return reader.fail(declared.span, fmt::format("{} has no closing '}}'", inQuotes(declared.name)));
    }
    if (reader.atLineEnd()) {
      reader.take();
    } else if (!parseField(reader, declared)) {
      isWhole = false;
      while (!reader.atStatementEnd()) reader.take();
    }
  }
  return isWhole;
}

/// The class that this declaration is the one of, if there is nothing wrong with its name.
std::optional<ClassId> declare(Reader& reader, Span name, const Classes& classes) {
  const std::string_view text = reader.textOf(name);
  const std::optional<ClassId> id = reader.classNamed(text);
  if (findWord(text, kNamesOfTypesThat<isNumeric>)) {
    reader.fail(name, inQuotes(text) + " is a type already, so no class can have that name");
  } else if (!id) {
    reader.fail(name, fmt::format("a file may have at most {} classes", limits::kClasses));
  } else if (classes[*id].span.offset != name.offset) {
    reader.fail(name, fmt::format("the class {} is already defined", inQuotes(text)));
  } else {
    return id;
  }
  return std::nullopt;
}

}  // namespace

bool parseClass(Reader& reader, Classes& classes) {
  const std::optional<Span> name = reader.expectName("the class's name");
  if (!name) return false;
  const std::optional<ClassId> id = declare(reader, *name, classes);
  Class declared = {reader.textOf(*name), *name};
  declared.isWhole = reader.expect("{", "and the class's fields") && parseFields(reader, declared);
  if (id) classes[*id] = std::move(declared);
  return id && classes[*id].isWhole;
}

}  // namespace spillway::sir
