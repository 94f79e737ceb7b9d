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

/// A line's tokens without its comment. A name has lost what only says how it is used: `$f`, `@f`, `f(int)`.
struct CodeLine {
  Span span;  // from its first token to its last
  std::vector<Span> words;
  std::vector<front::Role> roles;  // of the words
  bool isClaim = false;
};

Span bareName(Span token, std::string_view text) {
  const std::string_view word = token.of(text);
  const std::string_view name = withoutLeading(word, "@$*");
  if (name.empty()) return token;
  const size_t length = std::min(name.find_first_of("@:(", 1), name.size());
  return {token.offset + static_cast<uint32_t>(word.size() - name.size()), static_cast<uint32_t>(length)};
}

std::vector<CodeLine> codeLinesOf(std::string_view text, Language language) {
  std::vector<CodeLine> lines;
  for (const std::string_view written : linesOf(text)) {
    CodeLine line;
    line.isClaim = front::claimIn(written, language).has_value();
    for (auto [role, span] : front::colourLine(written, language)) {
      span.offset += static_cast<uint32_t>(written.data() - text.data());
      if (role == front::Role::Comment && (!line.isClaim || line.span.length > 0)) continue;
      line.span = line.span.length == 0 ? span : line.span.through(span);
      if (role == front::Role::Comment) continue;
      line.words.push_back(bareName(span, text));
      line.roles.push_back(role);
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
  AssemblyScanner(std::string_view text, Language language, const Names& claimed)
      : text_(text), lines_(codeLinesOf(text, language)), claimed_(claimed), needsColons_(language != Language::Nasm) {}

  std::vector<Item> scan() && {
    for (const CodeLine& line : lines_) noteEntries(line);
    for (const CodeLine& line : lines_) add(line);
    return std::move(items_);
  }

 private:
  std::string_view wordOf(const CodeLine& line, size_t index) const {
    return index < line.words.size() ? line.words[index].of(text_) : "";
  }

  bool describesName(const CodeLine& line) const {
    static constexpr std::array<std::string_view, 7> kWords = {".globl", ".global", "global", ".type",
                                                               ".size",  ".weak",   ".local"};
    return line.isClaim ? equalsIgnoringCase(wordOf(line, 0), "func") : findWord(wordOf(line, 0), kWords).has_value();
  }

  // A label that is only jumped to is a part of the function above it.
  void noteEntries(const CodeLine& line) {
    if (describesName(line)) entries_.insert(wordOf(line, 1));
    for (size_t i = 0; i < line.words.size() && !line.isClaim; ++i) {
      const std::string_view word = wordOf(line, i);
      const bool isOperation = line.roles[i] == front::Role::Operation;
      if (isOperation && (asciiLower(word[0]) == 'j' || equalsIgnoringCase(word.substr(0, 4), "loop"))) return;
      if (equalsIgnoringCase(word, "call") || equalsIgnoringCase(word, "callq")) entries_.insert(wordOf(line, i + 1));
      if (i > 0 && line.roles[i] == front::Role::Function && wordOf(line, i + 1) != ":") entries_.insert(word);
    }
  }

  bool switchesSection(const CodeLine& line) {
    static constexpr std::array<std::string_view, 7> kWords = {".text",   ".data",   ".bss",        ".section",
                                                               "section", "segment", ".pushsection"};
    const size_t first = wordOf(line, 0) == "[" ? 1 : 0;
    const std::string_view word = wordOf(line, first);
    const bool goesBack = word == ".previous" || word == ".popsection";
    if (!goesBack && !findWord(word, kWords)) return false;
    const bool isCode = goesBack ? wasInCode_ : word == ".text" || wordOf(line, first + 1).starts_with(".text");
    wasInCode_ = std::exchange(isInCode_, isCode);
    return true;
  }

  /// Such a line belongs to no definition, since the lines below depend on it.
  bool servesWhatFollows(const CodeLine& line) const {
    static constexpr std::array<std::string_view, 5> kSettings = {".intel_syntax", ".att_syntax", ".extern", "extern",
                                                                  "default"};
    static constexpr std::array<std::string_view, 5> kAlignments = {".align", ".balign", ".p2align", "align", "alignb"};
    const std::string_view word = wordOf(line, 0);
    return wordOf(line, 1) != ":" && (findWord(word, kSettings) || (!isInCode_ && findWord(word, kAlignments)));
  }

  /// The constant or common variable that a line defines, or nothing.
  std::string_view definedInOneLine(const CodeLine& line) const {
    static constexpr std::array<std::string_view, 8> kWords = {".equ",   ".set",    ".equiv",   ".comm",
                                                               ".lcomm", "%define", "%xdefine", "%assign"};
    if (findWord(wordOf(line, 0), kWords)) return wordOf(line, 1);
    const std::string_view next = wordOf(line, wordOf(line, 1) == ":" ? 2 : 1);
    return next == "=" || equalsIgnoringCase(next, "equ") ? wordOf(line, 0) : "";
  }

  /// Where the label ends that a line starts with, or 0.
  uint32_t endOfLabel(const CodeLine& line) const {
    if (wordOf(line, 1) == ":") return line.words[1].end();
    return !needsColons_ && line.roles[0] == front::Role::Function ? line.words[0].end() : 0;
  }

  bool startsDefinition(const CodeLine& line) const {
    const std::string_view name = wordOf(line, 0);
    return endOfLabel(line) > 0 && (!isInCode_ || claimed_.contains(name) || entries_.contains(name));
  }

  void add(const CodeLine& line) {
    if (describesName(line)) {
      const bool namesOthers =
          wordOf(line, 2) == "," && !wordOf(line, 0).starts_with(".t") && wordOf(line, 0) != ".size";
      if (!namesOthers) items_.push_back({Item::Is::Function, line.span, wordOf(line, 1)});
      isOpen_ = false;
    } else if (line.isClaim || switchesSection(line) || servesWhatFollows(line)) {
      isOpen_ = false;
    } else if (const std::string_view name = definedInOneLine(line); !name.empty()) {
      // Those above all code and data are the task's, whoever uses them.
      if (!lastFunction_.empty() || !lastData_.empty())
        noteUses(items_.emplace_back(Item{Item::Is::Data, line.span, name}), line);
      isOpen_ = false;
    } else if (startsDefinition(line)) {
      open(line);
    } else {
      extend(line);
    }
  }

  // What a claim names is code, whatever its section is called.
  void open(const CodeLine& line) {
    const std::string_view name = wordOf(line, 0);
    isInCode_ = isInCode_ || claimed_.contains(name);
    items_.push_back({isInCode_ ? Item::Is::Function : Item::Is::Data, line.span, name});
    if (isInCode_) items_.back().body.offset = endOfLabel(line);
    (isInCode_ ? lastFunction_ : lastData_) = name;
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
    noteUses(item, line);
    if (item.body.offset > 0) item.body.length = item.span.end() - item.body.offset;
  }

  // The instruction `sub` is no use of a label `sub`.
  static void noteUses(Item& item, const CodeLine& line) {
    for (size_t i = 0; i < line.words.size(); ++i) {
      if (line.roles[i] != front::Role::Operation) item.uses.push_back(line.words[i]);
    }
  }

  std::string_view text_;
  std::vector<CodeLine> lines_;
  const Names& claimed_;
  bool needsColons_;
  Names entries_;  // labels that are global, called, or have their address taken
  std::vector<Item> items_;
  std::string_view lastFunction_;
  std::string_view lastData_;
  bool isInCode_ = true;
  bool wasInCode_ = true;  // before the latest change of section
  bool isOpen_ = false;    // the last item takes the next line too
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
