#include "core/course/items.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/course/foreign_items.h"
#include "core/front/sir/lexer.h"
#include "core/front/source/claim_comments.h"

namespace spillway::course {
namespace {

using sir::Token;
using sir::TokenKind;

constexpr std::pair<std::string_view, Item::Is> kOpeners[] = {
    {"func", Item::Is::Function}, {"data", Item::Is::Data},         {"const", Item::Is::Data},
    {"class", Item::Is::Type},    {"struct", Item::Is::Type},       {"extern", Item::Is::Extern},
    {"test", Item::Is::Claim},    {"exercise", Item::Is::Exercise}, {"options", Item::Is::Options},
    {"expect", Item::Is::Claim}};

class ItemScanner {
 public:
  /// Reads a part of the text.
  ItemScanner(std::string_view text, std::string_view part)
      : text_(text), start_(static_cast<uint32_t>(part.data() - text.data())), lexer_(part) {
    advance();
    advance();
  }

  std::vector<Item> scan() {
    std::vector<Item> items;
    while (token_.kind != TokenKind::End) {
      const std::optional<Item::Is> kind = opener();
      kind ? items.push_back(readItem(*kind)) : advance();
    }
    return items;
  }

 private:
  void advance() {
    previous_ = std::exchange(token_, next_);
    do next_ = lexer_.next();
    while (next_.kind == TokenKind::Comment);
    next_.span.offset += start_;
  }

  bool isWord(const Token& token, std::string_view word) const {
    return equalsIgnoringCase(token.span.of(text_), word);
  }

  // No word is reserved, but a variable, a label or a field has a sign after its name.
  std::optional<Item::Is> opener() const {
    const bool startsLine = previous_.kind == TokenKind::LineEnd || previous_.kind == TokenKind::End;
    if (!startsLine && !isWord(previous_, "}")) return std::nullopt;
    if (next_.kind != TokenKind::Name && next_.kind != TokenKind::String) return std::nullopt;
    for (const auto& [word, kind] : kOpeners) {
      if (isWord(token_, word)) return kind;
    }
    return std::nullopt;
  }

  Item readItem(Item::Is kind) {
    Item item = {kind, token_.span};
    advance();
    for (int depth = 0; token_.kind != TokenKind::End && !opener(); advance()) {
      if (token_.kind == TokenKind::LineEnd) {
        if (depth <= 0 && kind != Item::Is::Function) break;
        continue;
      }
      item.span = item.span.through(token_.span);
      if (token_.kind == TokenKind::Name) noteName(item);
      if (isWord(token_, "{") && depth == 0 && item.body.offset == 0) item.body.offset = token_.span.end();
      if (isWord(token_, "{") || (isWord(token_, "[") && kind != Item::Is::Function)) ++depth;
      if (isWord(token_, "}") || (isWord(token_, "]") && kind != Item::Is::Function)) --depth;
      if (depth == 0 && kind == Item::Is::Function && isWord(token_, "}")) {
        item.body.length = token_.span.offset - item.body.offset;
        advance();
        return item;
      }
    }
    if (item.body.offset > 0) item.body.length = item.span.end() - item.body.offset;
    return item;
  }

  void noteName(Item& item) const {
    const std::string_view name = token_.span.of(text_);
    const bool isFirst = item.name.empty();
    if (isFirst) item.name = name;
    const bool isNamedInCode = isWord(next_, "(") || isWord(previous_, "addr");
    if (isFirst || isNamedInCode || item.is == Item::Is::Data || item.is == Item::Is::Exercise)
      item.uses.push_back(token_.span);
    if (item.is != Item::Is::Claim || isFirst) return;
    if (isWord(previous_, "like")) {
      item.model = name;
    } else if (isWord(token_, "hidden")) {
      item.isHidden = true;
    }
  }

  std::string_view text_;
  uint32_t start_;
  sir::Lexer lexer_;
  Token previous_;
  Token token_;
  Token next_;
};

struct FileView {
  std::string_view text;
  Language language;
};

/// Each starts at its comment's mark.
std::vector<Item> demandsInComments(FileView file) {
  const std::string comments = front::claimsOf(file.text, file.language);
  const auto inFile = [&](std::string_view name) {
    return name.empty() ? "" : file.text.substr(static_cast<size_t>(name.data() - comments.data()), name.size());
  };
  std::vector<Item> items;
  for (const std::string_view line : linesOf(comments)) {
    for (Item& item : ItemScanner(comments, line).scan()) {
      if (!item.isDemand()) continue;
      item.name = inFile(item.name);
      item.model = inFile(item.model);
      const size_t mark = file.text.rfind(infoOf(file.language).claimMark, item.span.offset);
      item.span = Span{static_cast<uint32_t>(mark)}.through(item.span);
      items.push_back(std::move(item));
    }
  }
  return items;
}

void addFile(std::vector<Item>& all, std::vector<Item> items, FileId id, std::string_view text) {
  for (Item& item : items) {
    item.file = id;
    item.text = text;
    all.push_back(std::move(item));
  }
}

Names namesInDemands(std::span<const Item> items) {
  Names names = exercisesAmong(items);
  for (const Item& item : items) {
    if (item.is == Item::Is::Claim) names.insert({item.name.substr(0, item.name.find('.')), item.model});
  }
  return names;
}

std::vector<Item> itemsOfFiles(const IdMap<FileId, FileView>& files) {
  std::vector<Item> items;
  for (const FileId id : files.ids()) {
    const auto [text, language] = files[id];
    addFile(items, language == Language::Sir ? ItemScanner(text, text).scan() : demandsInComments(files[id]), id, text);
  }
  const Names named = namesInDemands(items);
  for (const FileId id : files.ids()) {
    const auto [text, language] = files[id];
    if (language != Language::Sir) addFile(items, definitionsOf(text, language, named), id, text);
  }
  std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) {
    return std::pair(a.file, a.span.offset) < std::pair(b.file, b.span.offset);
  });
  Names defined;
  for (const Item& item : items) {
    if (item.isDefinition()) defined.insert(item.name);
  }
  // A name may have dots, so `f.code_size` is one token.
  for (Item& item : items) {
    if (item.is != Item::Is::Claim) continue;
    while (!defined.contains(item.name) && item.name.find('.') != std::string_view::npos)
      item.name = item.name.substr(0, item.name.rfind('.'));
  }
  return items;
}

}  // namespace

std::vector<Item> itemsOf(const Sources& sources) {
  IdMap<FileId, FileView> files;
  for (const SourceFile& source : sources) files.add({source.text, source.language});
  return itemsOfFiles(files);
}

std::vector<Item> itemsOf(std::string_view text, Language language) {
  return itemsOfFiles(IdMap<FileId, FileView>(1, {text, language}));
}

Names exercisesAmong(std::span<const Item> items) {
  Names names;
  for (const Item& item : items) {
    if (item.is != Item::Is::Exercise) continue;
    for (const Span use : item.uses) names.insert(use.of(item.text));
  }
  return names;
}

Names neededBy(const Names& roots, const Names& ends, std::span<const Item> items) {
  std::multimap<std::string_view, const Item*> definitions;
  for (const Item& item : items) {
    if (item.isDefinition()) definitions.emplace(item.name, &item);
  }
  Names needed;
  std::vector<std::string_view> pending(roots.begin(), roots.end());
  while (!pending.empty()) {
    const std::string_view name = pending.back();
    pending.pop_back();
    if (!definitions.contains(name) || !needed.insert(name).second || ends.contains(name)) continue;
    for (auto [each, end] = definitions.equal_range(name); each != end; ++each) {
      for (const Span use : each->second->uses) pending.push_back(use.of(each->second->text));
    }
  }
  return needed;
}

std::string codeIn(std::string_view text) {
  std::string code;
  sir::Lexer lexer(text);
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind != TokenKind::Comment && token.kind != TokenKind::LineEnd) code += token.span.of(text);
  }
  return code;
}

}  // namespace spillway::course
