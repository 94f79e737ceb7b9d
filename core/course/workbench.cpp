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
#include "core/front/source/claim_comments.h"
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
Sources withDemandsAsComments(Sources sources) {
  for (SourceFile& file : sources) {
    const std::string start = fmt::format("{} ", infoOf(file.language).comment);
    std::vector<Cut> cuts;
    for (const Item& item : itemsOf(file.text, file.language)) {
      if (item.isDemand()) cuts.push_back({{item.span.offset, 0}, start});
    }
    file.text = withCuts(file.text, cuts);
  }
  return sources;
}

void endLastLine(std::string& text) {
  if (!text.ends_with('\n')) text += '\n';
}

// They go at the end of each file, where they win, and move no line.
Sources underKeysOptions(const Key& key, const front::CompiledSource& source) {
  std::shared_ptr<const front::CompiledSource> own = front::compile(source.sources());
  if (!own->ok() && source.ok()) own = front::compile(withDemandsAsComments(source.sources()));
  Sources sources = own->sources();
  std::string settings;
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(own->options()) != option.get(key.options()))
      settings += fmt::format(" {}={}", option.name, option.textIn(key.options()));
  }
  if (settings.empty()) return sources;
  for (SourceFile& file : sources) {
    endLastLine(file.text);
    file.text += front::asClaimComment("options" + settings, file.language) + '\n';
  }
  return sources;
}

/// Gives the types that the key has for it to each function in assembly that states none.
void addKeysTypes(Sources& sources, const Key& key, const program::Program& submission) {
  const program::Program& reference = key.reference()->program();
  for (const FunctionId id : submission.functions.ids()) {
    const program::Function& function = submission.functions[id];
    const std::optional<FunctionId> keys = reference.functionNamed(function.name);
    if (!function.isUntyped() || !keys || reference.functions[*keys].isUntyped()) continue;
    const Prototype prototype = reference.functions[*keys].prototype();
    std::vector<std::string> parameters;
    for (const PassedType& type : prototype.parameters)
      parameters.push_back(fmt::format("a{}: {}", parameters.size() + 1, reference.nameOf(type)));
    const std::string result = prototype.result.type == Type::None ? "" : " -> " + reference.nameOf(prototype.result);
    Sources typed = sources;
    SourceFile& file = typed[submission.fileOf(id)];
    endLastLine(file.text);
    file.text += front::asClaimComment(
        fmt::format("func {}({}){}\n", function.name, fmt::join(parameters, ", "), result), file.language);
    // Such a line cannot name a class or a struct.
    if (front::compile(typed)->ok()) sources = std::move(typed);
  }
}

/// The key's drivers, as far as they were handed out.
class GivenCode {
 public:
  GivenCode(const Key& key, std::string_view driver) : sources_(handedOut(key.sources())), items_(itemsOf(sources_)) {
    Names exercises;
    for (const FunctionId id : key.exercises()) exercises.insert(key.reference()->program().functions[id].name);
    needed_ = neededBy({driver}, exercises, items_);
    for (const std::string_view name : exercises) needed_.erase(name);
  }

  bool exists() const { return !needed_.empty(); }

  /// Only IR can be taken apart and renamed.
  bool isAllIr() const {
    const auto isForeign = [&](const Item& item) {
      return isNeeded(item) && sources_[item.file].language != Language::Sir;
    };
    return std::none_of(items_.begin(), items_.end(), isForeign);
  }

  /// The key's files without their exercises and claims.
  void addFilesTo(Sources& all) const {
    for (const FileId id : sources_.ids()) {
      std::vector<Cut> cuts;
      for (const Item& item : items_) {
        if (item.file == id && (item.isDemand() || (item.isDefinition() && !isNeeded(item))))
          cuts.push_back({item.span});
      }
      const SourceFile& file = sources_[id];
      all.add({fmt::format("given{}{}", indexOf(id) + 1, infoOf(file.language).endings[0]), file.language,
               withCuts(file.text, cuts)});
    }
  }

  /// Adds what a text lacks, and gives the suffix that the names had to get if it has other things of those names.
  std::string_view addTo(std::string& text) const {
    std::map<std::string, std::string, std::less<>> defined;
    for (const Item& item : itemsOf(text)) {
      if (!item.isDemand()) defined.emplace(item.name, codeIn(item.span.of(text)));
    }
    const bool clashes = std::any_of(items_.begin(), items_.end(), [&](const Item& item) {
      const auto found = defined.find(item.name);
      return isNeeded(item) && found != defined.end() && found->second != codeIn(item.span.of(item.text));
    });
    for (const Item& item : items_) {
      const bool isDeclaration = item.is == Item::Is::Type || item.is == Item::Is::Extern;
      const bool isMissing = (isDeclaration || isNeeded(item)) && !defined.contains(item.name);
      if (!isMissing && !(clashes && isNeeded(item))) continue;
      endLastLine(text);
      text += '\n' + (clashes ? renamed(item) : std::string(item.span.of(item.text))) + '\n';
    }
    return clashes ? kKeysSuffix : "";
  }

 private:
  bool isNeeded(const Item& item) const { return item.isDefinition() && needed_.contains(item.name); }

  std::string renamed(const Item& item) const {
    std::vector<Cut> cuts;
    for (const Span use : item.uses) {
      if (needed_.contains(use.of(item.text))) cuts.push_back({{use.end() - item.span.offset, 0}, kKeysSuffix});
    }
    return withCuts(item.span.of(item.text), cuts);
  }

  Sources sources_;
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
  Sources sources = underKeysOptions(key, entry.source());
  if (entry.source().ok() && entry.source().program().hasAssembly())
    addKeysTypes(sources, key, entry.source().program());
  Link link = Link::to(sources);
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
    if (given.isAllIr()) {
      if (link.language != Language::Sir) sources.add({"given.sir"});
      const FileId host = link.language == Language::Sir ? FileId{} : idAt<FileId>(sources.size() - 1);
      run.insert(function.size(), given.addTo(sources[host].text));
    } else {
      given.addFilesTo(sources);
    }
    if (!given.exists() || !front::compile(sources)->ok()) return link;
    link = Link::to(sources);
  }
  link.view = {{"run", std::move(run)}, {"step", "0"}};
  return link;
}

}  // namespace spillway::course
