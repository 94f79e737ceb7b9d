#include "core/course/items.h"

#include <map>
#include <optional>
#include <utility>

#include "core/base/utf8.h"
#include "core/front/sir/lexer.h"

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
  explicit ItemScanner(std::string_view text) : text_(text), lexer_(text) {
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
  sir::Lexer lexer_;
  Token previous_;
  Token token_;
  Token next_;
};

}  // namespace

std::vector<Item> itemsOf(std::string_view text) {
  std::vector<Item> items = ItemScanner(text).scan();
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

Names exercisesAmong(std::span<const Item> items, std::string_view text) {
  Names names;
  for (const Item& item : items) {
    if (item.is != Item::Is::Exercise) continue;
    for (const Span use : item.uses) names.insert(use.of(text));
  }
  return names;
}

Names neededBy(const Names& roots, const Names& ends, std::span<const Item> items, std::string_view text) {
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
      for (const Span use : each->second->uses) pending.push_back(use.of(text));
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
