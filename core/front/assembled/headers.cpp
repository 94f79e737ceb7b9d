#include "core/front/assembled/headers.h"

#include <algorithm>
#include <utility>

#include "core/base/sources.h"
#include "core/front/sir/reader.h"

namespace spillway::assembled {
namespace {

constexpr std::string_view kExample = "as in 'func max(a: i32, b: i32) -> i32'";

bool readParameter(sir::Reader& reader, Header& header) {
  if (header.isVariadic) return reader.unexpected("')'", "'...' comes last");
  header.isVariadic = reader.acceptEllipsis();
  if (header.isVariadic) return true;
  const std::optional<Span> span = reader.expectName("a parameter's name");
  if (!span) return false;
  const std::string_view name = reader.textOf(*span);
  const auto hasName = [&](const Header::Parameter& other) { return other.name == name; };
  if (std::any_of(header.parameters.begin(), header.parameters.end(), hasName))
    return reader.fail(*span, "two parameters are called " + inQuotes(name));
  if (!reader.accept(":")) return reader.unexpected("':' and the parameter's type", kExample);
  const std::optional<Type> type = reader.expectType();
  if (type) header.parameters.push_back({std::string(name), *type, *span});
  return type.has_value();
}

bool readWholeHeader(sir::Reader& reader, Header& header) {
  reader.acceptWord("func");
  const std::optional<Span> name = reader.expectName("the function's name");
  if (!name) return false;
  header.name = *name;
  if (!reader.accept("(")) return reader.unexpected("'('", kExample);
  if (!reader.readList(")", [&] { return readParameter(reader, header); })) return false;
  if (reader.accept("->")) {
    header.result = reader.expectType().value_or(Type::None);
    if (header.result == Type::None) return false;
  }
  return reader.atLineEnd() || reader.unexpected("the end of the line", kExample);
}

}  // namespace

std::optional<Header> readHeader(std::string_view text, Span line, Diagnostics& diagnostics) {
  sir::Classes classes;
  Diagnostics own;
  sir::Shapes shapes;
  sir::Reader reader(line.of(text), classes, shapes, own);
  Header header;
  const bool isWhole = readWholeHeader(reader, header);
  for (Diagnostic& each : std::move(own).locatedIn({.text = std::string(line.of(text))}))
    diagnostics.error({line.offset + each.span.offset, each.span.length}, std::move(each.message));
  header.name.offset += line.offset;
  for (Header::Parameter& parameter : header.parameters) parameter.span.offset += line.offset;
  return isWhole ? std::optional(std::move(header)) : std::nullopt;
}

}  // namespace spillway::assembled
