#include "core/course/secrets.h"

#include <algorithm>
#include <map>
#include <optional>

#include "core/base/text.h"
#include "core/course/foreign_items.h"
#include "core/course/items.h"
#include "core/course/lesson.h"

namespace spillway::course {
namespace {

size_t startOfLineAt(std::string_view text, size_t offset) {
  return offset == 0 ? 0 : text.find_last_of("\r\n", offset - 1) + 1;
}

/// The line that ends just before an offset, with its end.
std::string_view lineBefore(std::string_view text, size_t offset) {
  const size_t lineEnd = text.substr(0, offset).ends_with("\r\n") ? 2 : 1;
  const size_t start = startOfLineAt(text, offset - lineEnd);
  return text.substr(start, offset - start);
}

std::string_view firstLineOf(std::string_view text) { return trimmed(takeLine(text)); }

bool isPlainComment(std::string_view line) {
  return !line.empty() && codeIn(line).empty() && !line.starts_with(";;") && withoutClaimMark(line) == line;
}

/// With its lines, if it has them to itself, and the comments above.
Span withSurroundings(Span item, std::string_view text) {
  size_t start = startOfLineAt(text, item.offset);
  std::string_view rest = text.substr(item.end());
  const std::string_view after = takeLine(rest);
  if (!codeIn(after).empty()) return item;
  if (!trimmed(text.substr(start, item.offset - start)).empty())
    return {item.offset, item.length + static_cast<uint32_t>(after.size())};
  while (start > 0 && isPlainComment(firstLineOf(lineBefore(text, start)))) start -= lineBefore(text, start).size();
  return {static_cast<uint32_t>(start), static_cast<uint32_t>(text.size() - rest.size() - start)};
}

class SecretFinder {
 public:
  explicit SecretFinder(const Sources& sources)
      : sources_(sources), items_(itemsOf(sources)), exercises_(exercisesAmong(items_)) {
    const std::optional<Lesson> lesson = readLesson(sources[FileId{}].text);
    isKey_ = !exercises_.empty() || (lesson && !lesson->solution.empty());
    if (!lesson) unwritten_ = exercises_;
    if (!exercises_.empty()) findModelsAndTheirUsers();
    findWhatIsNeeded();
  }

  IdMap<FileId, std::vector<Cut>> cuts() const {
    IdMap<FileId, std::vector<Cut>> all(sources_.size());
    for (const Item& item : items_) {
      if (isSecret(item)) {
        addRemoval(all[item.file], withSurroundings(item.span, item.text), item.text);
      } else if (item.is == Item::Is::Function && unwritten_.contains(item.name) && item.body.offset > 0) {
        all[item.file].push_back({item.body, unwrittenBodyIn(sources_[item.file].language)});
      }
    }
    for (const FileId file : all.ids()) {
      for (Cut& cut : all[file]) takeSpareBlankLine(cut, sources_[file].text);
    }
    return all;
  }

 private:
  // A driver may call a model that no `like` names.
  void findModelsAndTheirUsers() {
    std::multimap<std::string_view, std::string_view> users;
    std::vector<std::string_view> pending;
    for (const Item& item : items_) {
      // One that is like itself is no secret: it is only run with the key's own exercises.
      if (!item.model.empty() && item.model != item.name) pending.push_back(item.model);
      if (!item.isDefinition()) continue;
      if (item.name.starts_with("model") || item.name.ends_with("model")) pending.push_back(item.name);
      for (const Span use : item.uses) users.emplace(use.of(item.text), item.name);
    }
    while (!pending.empty()) {
      const std::string_view name = pending.back();
      pending.pop_back();
      if (exercises_.contains(name) || !revealing_.insert(name).second) continue;
      for (auto [user, end] = users.equal_range(name); user != end; ++user) pending.push_back(user->second);
    }
  }

  void findWhatIsNeeded() {
    Names open = exercises_;
    Names secret = revealing_;
    for (const Item& item : items_) {
      if (item.is != Item::Is::Claim) continue;
      // Without an `exercise` line, every function that is tested is the student's to write.
      (isSecretClaim(item) && !exercises_.empty() ? secret : open).insert(item.name);
      (isSecretClaim(item) ? secret : open).insert(item.model);
    }
    // Where the bodies go, what nothing needs may be an earlier solution.
    if (unwritten_.empty()) {
      const Names ofSecrets = neededBy(secret, exercises_, items_);
      for (const Item& item : items_) {
        if (item.isDefinition() && !ofSecrets.contains(item.name)) open.insert(item.name);
      }
    }
    needed_ = neededBy(open, unwritten_, items_);
  }

  bool isSecretClaim(const Item& claim) const {
    return claim.isHidden || (isKey_ && !claim.model.empty()) || revealing_.contains(claim.name);
  }

  // With its `exercise` line, what a student writes into a handout would be cut from their own links.
  bool isSecret(const Item& item) const {
    if (item.is == Item::Is::Exercise) return !unwritten_.empty();
    if (item.is == Item::Is::Claim) return isSecretClaim(item);
    if (item.isSequel && unwritten_.contains(item.name)) return true;
    return item.isDefinition() && !needed_.contains(item.name);
  }

  static void addRemoval(std::vector<Cut>& cuts, Span span, std::string_view text) {
    if (!cuts.empty() && cuts.back().replacement.empty()) {
      Span& last = cuts.back().span;
      const std::string_view between = text.substr(last.end(), span.offset - last.end());
      if (between.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        last = last.through(span);
        return;
      }
    }
    cuts.push_back({span});
  }

  static void takeSpareBlankLine(Cut& cut, std::string_view text) {
    if (!cut.replacement.empty() || cut.span.offset != startOfLineAt(text, cut.span.offset)) return;
    std::string_view rest = text.substr(cut.span.end());
    if (!trimmed(takeLine(rest)).empty()) return;
    if (cut.span.offset == 0) {
      cut.span.length = static_cast<uint32_t>(text.size() - rest.size());
    } else if (const std::string_view above = lineBefore(text, cut.span.offset); firstLineOf(above).empty()) {
      cut.span = Span{cut.span.offset - static_cast<uint32_t>(above.size())}.through(cut.span);
    }
  }

  const Sources& sources_;
  std::vector<Item> items_;
  Names exercises_;
  bool isKey_ = false;
  Names unwritten_;  // exercises whose bodies are the solution
  Names revealing_;  // models, and what needs them
  Names needed_;     // by what is handed out
};

}  // namespace

IdMap<FileId, std::vector<Cut>> findSecrets(const Sources& sources) { return SecretFinder(sources).cuts(); }

bool hasSecrets(const Sources& sources) {
  const IdMap<FileId, std::vector<Cut>> secrets = findSecrets(sources);
  return std::any_of(secrets.begin(), secrets.end(), [](const std::vector<Cut>& cuts) { return !cuts.empty(); });
}

std::string withCuts(std::string_view text, const std::vector<Cut>& cuts) {
  std::string result;
  uint32_t copied = 0;
  for (const Cut& cut : cuts) {
    result.append(text.substr(copied, cut.span.offset - copied)).append(cut.replacement);
    copied = cut.span.end();
  }
  return result.append(text.substr(copied));
}

}  // namespace spillway::course
