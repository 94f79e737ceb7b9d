#include "core/course/foreign_items.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/languages.h"
#include "core/front/source/claim_comments.h"

namespace spillway::course {
namespace {

/// A line's tokens without its comment. A name has lost any sign that only says how it is used, as in `$f` or `@f`.
struct CodeLine {
  Span span;  // from its first token to its last
  std::vector<Span> words;
  bool isClaim = false;
};

Span bareName(Span token, std::string_view text) {
  const std::string_view word = token.of(text);
  const std::string_view name = withoutLeading(word, "@$*");
  if (name.empty()) return token;
  const size_t length = std::min(name.find_first_of("@:", 1), name.size());
  return {token.offset + static_cast<uint32_t>(word.size() - name.size()), static_cast<uint32_t>(length)};
}

std::vector<CodeLine> codeLinesOf(std::string_view text, Language language) {
  std::vector<CodeLine> lines;
  for (const std::string_view written : linesOf(text)) {
    CodeLine line = {.isClaim = front::claimIn(written, language).has_value()};
    for (auto [role, span] : front::colourLine(written, language)) {
      span.offset += static_cast<uint32_t>(written.data() - text.data());
      if (role == front::Role::Comment && (!line.isClaim || line.span.length > 0)) continue;
      line.span = line.span.length == 0 ? span : line.span.through(span);
      if (role != front::Role::Comment) line.words.push_back(bareName(span, text));
    }
    if (!line.words.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

std::vector<Item> functionsOfBril(std::string_view text) {
  std::vector<Item> items;
  bool isInFunction = false;
  for (const CodeLine& line : codeLinesOf(text, Language::Bril)) {
    if (line.isClaim) continue;
    for (const Span word : line.words) {
      const bool isFunctionsName = word.offset > 0 && text[word.offset - 1] == '@';
      if (!isInFunction && !isFunctionsName) continue;
      if (!std::exchange(isInFunction, true)) items.push_back({Item::Is::Function, {word.offset - 1}, word.of(text)});
      Item& item = items.back();
      item.span = item.span.through(word);
      if (isFunctionsName) item.uses.push_back(word);
      if (word.of(text) == "{" && item.body.offset == 0) item.body.offset = word.end();
      isInFunction = word.of(text) != "}";
      if (item.body.offset > 0) item.body.length = (isInFunction ? word.end() : word.offset) - item.body.offset;
    }
  }
  return items;
}

/// A definition runs from its label to the next one's. Each line that only describes it is a further item of its name.
class AssemblyScanner {
 public:
  AssemblyScanner(std::string_view text, Language language, Names named)
      : text_(text), lines_(codeLinesOf(text, language)), functions_(std::move(named)) {}

  std::vector<Item> scan() && {
    for (const CodeLine& line : lines_) noteFunctions(line);
    for (const CodeLine& line : lines_) add(line);
    return std::move(items_);
  }

 private:
  std::string_view wordOf(const CodeLine& line, size_t index) const {
    return index < line.words.size() ? line.words[index].of(text_) : "";
  }

  bool describesName(const CodeLine& line) const {
    static constexpr std::array<std::string_view, 6> kWords = {".globl", ".global", "global",
                                                               ".type",  ".size",   ".weak"};
    return line.isClaim ? equalsIgnoringCase(wordOf(line, 0), "func") : findWord(wordOf(line, 0), kWords).has_value();
  }

  void noteFunctions(const CodeLine& line) {
    if (describesName(line)) functions_.insert(wordOf(line, 1));
    for (size_t i = 0; i < line.words.size(); ++i) {
      const std::string_view word = wordOf(line, i);
      if (equalsIgnoringCase(word, "call") || equalsIgnoringCase(word, "callq")) functions_.insert(wordOf(line, i + 1));
    }
  }

  bool switchesSection(const CodeLine& line) {
    static constexpr std::array<std::string_view, 6> kWords = {".text",    ".data",   ".bss",
                                                               ".section", "section", "segment"};
    if (!findWord(wordOf(line, 0), kWords)) return false;
    isInCode_ = wordOf(line, 0) == ".text" || wordOf(line, 1).starts_with(".text");
    return true;
  }

  // NASM needs no colon after a label of data.
  bool startsDefinition(const CodeLine& line) const {
    const Span first = line.words[0];
    const bool hasColon = text_.substr(first.end()).starts_with(':');
    if (isInCode_) return hasColon && functions_.contains(first.of(text_));
    const std::string_view next = wordOf(line, 1);
    return hasColon || (next.size() == 2 && asciiLower(next[0]) == 'd') || next.starts_with("res") || next == "times";
  }

  void add(const CodeLine& line) {
    const bool describes = describesName(line);
    if (line.isClaim && !describes) {
      isOpen_ = false;
    } else if (describes) {
      const bool namesOthers =
          wordOf(line, 2) == "," && !wordOf(line, 0).starts_with(".t") && wordOf(line, 0) != ".size";
      if (!namesOthers) items_.push_back({Item::Is::Function, line.span, wordOf(line, 1)});
      isOpen_ = false;
    } else if (switchesSection(line)) {
      isOpen_ = false;
    } else if (startsDefinition(line)) {
      open(line);
    } else {
      extend(line);
    }
  }

  void open(const CodeLine& line) {
    items_.push_back({isInCode_ ? Item::Is::Function : Item::Is::Data, line.span, wordOf(line, 0)});
    if (isInCode_) items_.back().body.offset = line.words[0].end() + 1;
    (isInCode_ ? lastFunction_ : lastData_) = wordOf(line, 0);
    isOpen_ = true;
    extend(line);
  }

  // A function goes on after its jump table, or after a claim in its midst.
  void extend(const CodeLine& line) {
    const std::string_view owner = isInCode_ ? lastFunction_ : lastData_;
    if (owner.empty()) return;
    if (!std::exchange(isOpen_, true)) {
      items_.push_back({isInCode_ ? Item::Is::Function : Item::Is::Data, line.span, owner});
      items_.back().isSequel = true;
    }
    Item& item = items_.back();
    item.span = item.span.through(line.span);
    item.uses.insert(item.uses.end(), line.words.begin(), line.words.end());
    if (item.body.offset > 0) item.body.length = item.span.end() - item.body.offset;
  }

  std::string_view text_;
  std::vector<CodeLine> lines_;
  Names functions_;
  std::vector<Item> items_;
  std::string_view lastFunction_;
  std::string_view lastData_;
  bool isInCode_ = true;
  bool isOpen_ = false;  // the last item takes the next line too
};

}  // namespace

std::vector<Item> definitionsOf(std::string_view text, Language language, const Names& named) {
  return isAssembly(language) ? AssemblyScanner(text, language, named).scan() : functionsOfBril(text);
}

std::string_view unwrittenBodyIn(Language language) {
  switch (language) {
    case Language::Sir:
      return "\n  trap  ; your code goes here\n";
    case Language::Gas:
      return "\n        ud2  # your code goes here";
    case Language::Nasm:
      return "\n        ud2  ; your code goes here";
    case Language::Bril:
      break;
  }
  return "\n  # your code goes here\n";
}

}  // namespace spillway::course
