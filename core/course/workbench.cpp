#include "core/course/workbench.h"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "core/course/handing_out.h"
#include "core/course/items.h"
#include "core/course/secrets.h"
#include "core/program/options.h"

namespace spillway::course {
namespace {

constexpr std::string_view kKeysSuffix = "_given";

bool drawsEveryArgument(const Demand& demand) {
  using Is = claims::Literal::Is;
  const auto isDrawn = [](const claims::Literal& each) { return each.is == Is::Any || each.is == Is::Range; };
  const claims::StatedTest* test = demand.test();
  return test != nullptr && test->model && !demand.isDriven &&
         std::all_of(test->arguments.begin(), test->arguments.end(), isDrawn);
}

/// Grading passes over a submission's own claims and options, whatever is wrong with them, but the page would not.
std::string withDemandsAsComments(const std::string& text) {
  std::vector<Cut> cuts;
  for (const Item& item : itemsOf(text)) {
    if (item.isDemand()) cuts.push_back({{item.span.offset, 0}, "; "});
  }
  return withCuts(text, cuts);
}

void endLastLine(std::string& text) {
  if (!text.ends_with('\n')) text += '\n';
}

// They go at the end, where they win, and move no line.
std::string underKeysOptions(const Key& key, const front::CompiledSource& source) {
  std::shared_ptr<const front::CompiledSource> own = front::compile(source.text());
  if (!own->ok() && source.ok()) own = front::compile(withDemandsAsComments(source.text()));
  std::string settings;
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(own->options()) != option.get(key.options()))
      settings += fmt::format(" {}={}", option.name, option.textIn(key.options()));
  }
  std::string text = own->text();
  if (settings.empty()) return text;
  endLastLine(text);
  return text + "options" + settings + '\n';
}

/// The key's drivers, as far as they were handed out.
class GivenCode {
 public:
  GivenCode(const Key& key, std::string_view driver) : text_(handedOut(key.text())), items_(itemsOf(text_)) {
    Names exercises;
    for (const FunctionId id : key.exercises()) exercises.insert(key.reference()->program().functions[id].name);
    needed_ = neededBy({driver}, exercises, items_, text_);
    for (const std::string_view name : exercises) needed_.erase(name);
  }

  bool exists() const { return !needed_.empty(); }

  /// Adds what a text lacks, and gives the suffix that the names had to get if it has other things of those names.
  std::string_view addTo(std::string& text) const {
    std::map<std::string, std::string, std::less<>> defined;
    for (const Item& item : itemsOf(text)) {
      if (!item.isDemand()) defined.emplace(item.name, codeIn(item.span.of(text)));
    }
    const bool clashes = std::any_of(items_.begin(), items_.end(), [&](const Item& item) {
      const auto found = defined.find(item.name);
      return isNeeded(item) && found != defined.end() && found->second != codeIn(item.span.of(text_));
    });
    for (const Item& item : items_) {
      const bool isDeclaration = item.is == Item::Is::Type || item.is == Item::Is::Extern;
      const bool isMissing = (isDeclaration || isNeeded(item)) && !defined.contains(item.name);
      if (!isMissing && !(clashes && isNeeded(item))) continue;
      endLastLine(text);
      text += '\n' + (clashes ? renamed(item) : std::string(item.span.of(text_))) + '\n';
    }
    return clashes ? kKeysSuffix : "";
  }

 private:
  bool isNeeded(const Item& item) const { return item.isDefinition() && needed_.contains(item.name); }

  std::string renamed(const Item& item) const {
    std::vector<Cut> cuts;
    for (const Span use : item.uses) {
      if (needed_.contains(use.of(text_))) cuts.push_back({{use.end() - item.span.offset, 0}, kKeysSuffix});
    }
    return withCuts(item.span.of(text_), cuts);
  }

  std::string text_;
  std::vector<Item> items_;
  Names needed_;
};

}  // namespace

std::optional<size_t> findFirstToMend(const Key& key, std::span<const Mark> marks) {
  const auto rankOf = [&](size_t claim) {
    const std::string& call = marks[claim].call;
    const std::string_view arguments = std::string_view(call).substr(std::min(call.find('('), call.size()));
    return std::tuple(call.empty(), key.demands()[claim].claim().isHidden, arguments.size(), arguments);
  };
  std::optional<size_t> first;
  for (size_t claim = 0; claim < marks.size(); ++claim) {
    const Demand& demand = key.demands()[claim];
    const bool mayBeShown = !demand.claim().isHidden || (drawsEveryArgument(demand) && !marks[claim].call.empty());
    if (marks[claim].isEarned() || marks[claim].isUndecided || !mayBeShown) continue;
    if (!first || rankOf(claim) < rankOf(*first)) first = claim;
  }
  return first;
}

Link workbenchFor(const Key& key, const Entry& entry, const Demand* demand, const std::string& call) {
  Link link = {underKeysOptions(key, entry.source())};
  if (demand == nullptr || !entry.source().ok()) return link;
  const std::string& function = demand->claim().functionName;
  if (call.empty()) {
    if (!demand->isDriven && entry.source().program().functionNamed(function))
      link.view = {{"select", function + ".0"}};
    return link;
  }
  std::string run = call;
  if (demand->isDriven) {
    const GivenCode given(key, function);
    std::string text = link.source;
    run.insert(function.size(), given.addTo(text));
    if (!given.exists() || !front::compile(text)->ok()) return link;
    link.source = std::move(text);
  }
  link.view = {{"run", std::move(run)}, {"step", "0"}};
  return link;
}

}  // namespace spillway::course
