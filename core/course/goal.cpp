#include "core/course/goal.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/course/items.h"
#include "core/front/sir/lexer.h"
#include "core/front/sir/parser.h"
#include "core/program/options.h"

namespace spillway::course {
namespace {

std::string_view withoutComment(std::string_view line) {
  sir::Lexer lexer(line);
  sir::Token token = lexer.next();
  while (token.kind != sir::TokenKind::End && token.kind != sir::TokenKind::Comment) token = lexer.next();
  return trimmed(token.kind == sir::TokenKind::End ? line : line.substr(0, token.span.offset));
}

}  // namespace

std::string demandsOf(std::string_view text) {
  Diagnostics ignored;
  const std::string demands = withDemandsAlone(text);
  const sir::Tree tree = sir::parse(demands, ignored);
  std::string goal = "options";
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(tree.options) != option.get(Options()))
      goal += fmt::format(" {}={}", option.name, option.textIn(tree.options));
  }
  const auto add = [&](const claims::Claim& claim) { goal += '\n' + claim.text + (claim.isHidden ? " hidden" : ""); };
  std::for_each(tree.claims.tests.begin(), tree.claims.tests.end(), add);
  std::for_each(tree.claims.expectations.begin(), tree.claims.expectations.end(), add);
  for (const claims::Name& name : tree.claims.exercises) goal += "\nexercise " + name.text;
  return goal;
}

std::string goalOf(std::string_view text) {
  std::string goal = demandsOf(text);
  for (const Item& item : itemsOf(text)) {
    if (item.isDemand()) continue;
    for (const std::string_view line : linesOf(item.span.of(text))) {
      if (!withoutComment(line).empty()) goal.append("\n").append(withoutComment(line));
    }
  }
  return goal;
}

std::string withDemandsAlone(std::string_view text) {
  std::string demands(text);
  std::replace_if(
      demands.begin(), demands.end(), [](char c) { return c != '\n' && c != '\r'; }, ' ');
  for (const Item& item : itemsOf(text)) {
    if (item.isDemand()) demands.replace(item.span.offset, item.span.length, item.span.of(text));
  }
  return demands;
}

}  // namespace spillway::course
