#include "core/course/goal.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/course/items.h"
#include "core/front/languages.h"
#include "core/front/sir/parser.h"
#include "core/front/source/claim_comments.h"
#include "core/program/options.h"

namespace spillway::course {
namespace {

std::string_view withoutComment(std::string_view line, Language language) {
  const std::vector<front::ColouredToken> tokens = front::colourLine(line, language);
  const bool hasComment = !tokens.empty() && tokens.back().role == front::Role::Comment;
  return trimmed(hasComment ? line.substr(0, tokens.back().span.offset) : line);
}

}  // namespace

std::string demandsOf(std::string_view text, Language language) {
  Diagnostics ignored;
  const std::string demands = withDemandsAlone(text, language);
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

std::string goalOf(std::string_view text, Language language) {
  std::string goal;
  const auto add = [&](std::string_view line) { goal.append(goal.empty() || line.empty() ? "" : "\n").append(line); };
  const std::string demands = demandsOf(text, language);
  for (const std::string_view line : linesOf(demands)) add(front::asClaimComment(line, language));
  // In assembly, lines between the definitions matter too.
  if (language != Language::Sir) {
    for (const std::string_view line : linesOf(text)) {
      const std::optional<std::string_view> claim = front::claimIn(line, language);
      if (!claim || trimmed(*claim).starts_with("func") || trimmed(*claim).starts_with("struct"))
        add(withoutComment(line, language));
    }
    return goal;
  }
  for (const Item& item : itemsOf(text)) {
    if (item.isDemand()) continue;
    for (const std::string_view line : linesOf(item.span.of(text))) add(withoutComment(line, language));
  }
  return goal;
}

std::string withDemandsAlone(std::string_view text, Language language) {
  const std::string asOurs = front::claimsOf(text, language);
  std::string demands = asOurs;
  std::replace_if(
      demands.begin(), demands.end(), [](char c) { return c != '\n' && c != '\r'; }, ' ');
  for (const Item& item : itemsOf(text, language)) {
    if (item.isDemand()) demands.replace(item.span.offset, item.span.length, item.span.of(asOurs));
  }
  return demands;
}

}  // namespace spillway::course
