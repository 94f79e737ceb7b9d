#include "core/front/sir/extern_parser.h"

#include <optional>

#include "core/front/sir/shape_parser.h"

namespace spillway::sir {
namespace {

// Nothing uses a parameter's name, so it may be left out.
bool parseExternParameter(Reader& reader, Prototype& prototype) {
  if (prototype.isVariadic) return reader.unexpected("')'", "'...' comes last");
  prototype.isVariadic = reader.acceptEllipsis();
  if (prototype.isVariadic) return true;
  if (reader.followedBy(":") && !(reader.expectName("a parameter's name") && reader.accept(":"))) return false;
  const std::optional<PassedType> type = reader.expectPassedType();
  if (type) prototype.parameters.push_back(*type);
  return type.has_value();
}

bool parsePrototype(Reader& reader, Prototype& prototype) {
  if (!reader.expect("(", "after the function's name") ||
      !reader.readList(")", [&] { return parseExternParameter(reader, prototype); }))
    return false;
  if (!reader.accept("->")) return true;
  prototype.result = reader.expectPassedType().value_or(PassedType{});
  return prototype.result.type != Type::None;
}

}  // namespace

bool parseExtern(Reader& reader, Tree& tree) {
  const bool isFunction = reader.acceptWord("func");
  if (!isFunction && !reader.acceptWord("data") && !reader.acceptWord("const"))
    return reader.unexpected("'func' or 'data'", "as in 'extern func malloc(size: i64) -> ptr'");
  const std::optional<Span> name = reader.expectName("a name");
  if (!name) return false;
  Extern& declared = tree.externs.emplace_back(Extern{.span = *name, .isFunction = isFunction});
  declared.isWhole =
      isFunction ? parsePrototype(reader, declared.prototype) : !reader.accept(":") || parseShape(reader).has_value();
  return declared.isWhole;
}

}  // namespace spillway::sir
