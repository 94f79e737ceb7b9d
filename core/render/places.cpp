#include "core/render/places.h"

#include <variant>

#include <fmt/format.h>

#include "core/ir/literal.h"

namespace spillway::render {
namespace {

struct LocationWriter {
  std::string operator()(inspect::Dead) const { return "dead"; }
  std::string operator()(inspect::InRegister in) const { return std::string(nameOf(in.reg, in.size)); }
  std::string operator()(inspect::InFrame in) const { return textOf(in.address); }
  std::string operator()(inspect::InArray in) const { return fmt::format("array:{}", in.offset); }
  std::string operator()(inspect::AsConstant as) const { return "const:" + literalText(as.bits, as.type); }
  std::string operator()(inspect::AsVirtual as) const { return fmt::format("virtual:{}", as.number); }
};

}  // namespace

std::string textOf(inspect::FrameAddress address) {
  return fmt::format("{}{:+}", nameOf(address.base), address.displacement);
}

std::string textOf(const inspect::Location& location) { return std::visit(LocationWriter(), location); }

std::string textOf(const inspect::Passage& passage) {
  if (std::holds_alternative<inspect::Dead>(passage.location)) return "nothing";
  const std::string where = textOf(passage.location);
  if (passage.rest) return fmt::format("{} and {}", where, textOf(inspect::Location(*passage.rest)));
  if (!passage.isByAddress) return where;
  const bool isOnStack = std::holds_alternative<inspect::InFrame>(passage.location);
  return isOnStack ? fmt::format("memory at [{}]", where) : "memory at " + where;
}

std::string textOf(const inspect::VariableName& variable) {
  return variable.inlinedFrom.empty() ? variable.name : fmt::format("{} of {}", variable.name, variable.inlinedFrom);
}

std::string textOf(const inspect::Holders& holders) {
  if (holders.variables.empty()) return "a temporary";
  std::string text = holders.tense == inspect::Holders::Tense::Past ? "an earlier " : "";
  for (const inspect::VariableName& variable : holders.variables) {
    if (&variable != &holders.variables.front()) text += &variable == &holders.variables.back() ? " and " : ", ";
    text += textOf(variable);
  }
  return text;
}

}  // namespace spillway::render
