#include "core/front/sir/settings.h"

#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/lexer.h"
#include "core/meta/passes.h"

namespace spillway::sir {
namespace {

/// An `options` line. It is read from its tokens, since the parser gives up on one that is still being typed.
class OptionsLine {
 public:
  OptionsLine(std::string_view text, const std::vector<Token>& tokens) : text_(text), tokens_(tokens) {}

  /// No word is reserved, so a line that starts with this one may assign to a variable, or be a label.
  bool isOne() const { return isWord(0, "options") && !has(1, TokenKind::Symbol); }

  /// Gives the value to the last mention of the key, however much of `key=value` that has.
  std::optional<SettingEdit> change(std::string_view key, std::string_view value) const {
    for (size_t at = tokens_.size() - 1; at > 0; --at) {
      if (!isWord(at, key)) continue;
      if (isSettingAt(at))
        return SettingEdit{tokens_[at + 2].span.through(tokens_[endOfValue(at)].span), std::string(value)};
      return isWord(at + 1, "=") ? insertionAfter(at + 1, std::string(value))
                                 : insertionAfter(at, fmt::format("={}", value));
    }
    return std::nullopt;
  }

  /// Ahead of anything unfinished, which would take it for its own end.
  SettingEdit add(std::string_view key, std::string_view value) const {
    size_t last = 0;
    for (size_t at = 1; isSettingAt(at); at = last + (isWord(last + 1, ",") ? 2 : 1)) last = endOfValue(at);
    return insertionAfter(last, fmt::format(" {}={}", key, value));
  }

 private:
  bool has(size_t at, TokenKind kind) const { return at < tokens_.size() && tokens_[at].kind == kind; }

  bool isWord(size_t at, std::string_view word) const {
    return at < tokens_.size() && equalsIgnoringCase(tokens_[at].span.of(text_), word);
  }

  bool isSettingAt(size_t at) const {
    const bool hasValue = has(at + 2, TokenKind::Number) || (has(at + 2, TokenKind::Name) && !isWord(at + 3, "="));
    return has(at, TokenKind::Name) && isWord(at + 1, "=") && hasValue;
  }

  /// The last token of a setting, whose value may be a list of passes.
  size_t endOfValue(size_t setting) const {
    size_t last = setting + 2;
    while (isWord(last + 1, ",") && has(last + 2, TokenKind::Name) &&
           findWord(tokens_[last + 2].span.of(text_), kSkipWords))
      last += 2;
    return last;
  }

  SettingEdit insertionAfter(size_t at, std::string text) const {
    return {{tokens_[at].span.end(), 0}, std::move(text)};
  }

  std::string_view text_;
  const std::vector<Token>& tokens_;
};

/// Returns false at the end of the text.
bool readLine(Lexer& lexer, std::vector<Token>& tokens) {
  tokens.clear();
  Token token = lexer.next();
  for (; token.kind != TokenKind::LineEnd && token.kind != TokenKind::End; token = lexer.next())
    tokens.push_back(token);
  return token.kind == TokenKind::LineEnd || !tokens.empty();
}

}  // namespace

SettingEdit editForSetting(std::string_view text, std::string_view key, std::string_view value) {
  const std::string_view lineEnd = text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n";
  SettingEdit addition{{0, 0}, fmt::format("options {}={}{}", key, value, lineEnd), SettingEdit::Is::NewLine};
  std::optional<SettingEdit> change;
  Lexer lexer(text);
  for (std::vector<Token> tokens; readLine(lexer, tokens);) {
    const OptionsLine line(text, tokens);
    if (!line.isOne()) continue;
    addition = line.add(key, value);
    addition.is = SettingEdit::Is::Addition;
    if (std::optional<SettingEdit> own = line.change(key, value)) change = std::move(own);
  }
  return change.value_or(addition);
}

}  // namespace spillway::sir
