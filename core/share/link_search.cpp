#include "core/share/link_search.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include <fmt/format.h>

#include "core/base/markup.h"
#include "core/base/typography.h"
#include "core/base/utf8.h"
#include "core/share/link_coding.h"

namespace spillway {
namespace {

struct Respelling {
  std::string_view written;
  std::string_view meant;
};

constexpr Respelling kRespellings[] = {
    // Line ends.
    {"\r\n", "\n"},
    {"\r", "\n"},
    // HTML.
    {"<br>", " "},
    {"<wbr>", ""},
    // Markdown.
    {"\\_", "_"},
    {"\\-", "-"},
    {"\\#", "#"},
    {"\\&", "&"},
    {"\\=", "="},
};

/// A mail as it is stored. Its wrapped lines end in `=`.
constexpr Respelling kQuotedPrintable[] = {{"=3D", "="}, {"=\r\n", "\n"}, {"=\n", "\n"}};

std::optional<Respelling> respellingAt(std::string_view text, std::span<const Respelling> table) {
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const Respelling& each) { return text.starts_with(each.written); });
  return found == table.end() ? std::nullopt : std::optional(*found);
}

std::string takePlainCharacter(std::string_view& text) {
  const std::optional<Character> entity = firstEntity(text);
  const auto [code, length] = entity ? *entity : firstCharacter(text);
  text.remove_prefix(length);
  // A link is reported by its line in the text as it stands, in which `&#10;` ends none.
  if (code == '\t' || isTypesetSpace(code) || (entity && code < ' ')) return " ";
  std::string plain;
  if (!isBreakHint(code)) appendUtf8(plain, code);
  return plain;
}

/// Takes one character off the front, however it is spelt. One that is not seen gives nothing.
std::string takeRespelt(std::string_view& text, bool isQuotedPrintable) {
  std::optional<Respelling> found;
  if (!isLetterOrDigit(text[0])) found = respellingAt(text, kRespellings);
  if (!found && isQuotedPrintable) found = respellingAt(text, kQuotedPrintable);
  const std::string unescaped = text[0] == '%' ? percentDecoded(text.substr(0, 3)) : "";
  if (unescaped.size() == 1 && isPayloadDigit(unescaped[0])) found = {text.substr(0, 3), unescaped};
  if (!found) return takePlainCharacter(text);
  text.remove_prefix(found->written.size());
  return std::string(found->meant);
}

/// The same lines, with each character in one spelling, and without quotation marks or spaces at their ends.
std::string plainLinesOf(std::string_view text) {
  const bool isQuotedPrintable =
      text.find("#v1=3D") != std::string_view::npos || text.find(": quoted-printable") != std::string_view::npos;
  std::string plain;
  while (!text.empty()) {
    const std::string next = takeRespelt(text, isQuotedPrintable);
    const bool startsLine = plain.empty() || plain.back() == '\n';
    if (startsLine && (next == " " || next == ">")) continue;
    if (next == "\n") plain.erase(plain.find_last_not_of(' ') + 1);
    plain += next;
  }
  return plain;
}

bool isGap(char c) { return c == ' ' || c == '\n'; }

bool isOneOf(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }

/// "thanks" or "Ann", as a piece of a payload hardly ever is.
bool isPlainWord(std::string_view word) {
  const auto isSmall = [](char c) { return c >= 'a' && c <= 'z'; };
  constexpr size_t kLongestWord = 20;
  return word.empty() || (word.size() <= kLongestWord && isSmall(asciiLower(word[0])) &&
                          std::all_of(word.begin() + 1, word.end(), isSmall));
}

void dropFinalPunctuation(std::string& view) {
  while (!view.empty() && (isOneOf(view.back(), ".,;:!?*~'") || static_cast<uint8_t>(view.back()) >= 0x80))
    view.pop_back();
}

class LinkScanner {
 public:
  explicit LinkScanner(std::string_view text) : text_(plainLinesOf(text)) {}

  std::optional<FoundLink> next() {
    const size_t searched = at_;
    while ((at_ = std::min(text_.find_first_of("#%", at_), text_.size())) < text_.size()) {
      const size_t hash = at_;
      if (std::optional<std::string> version = takeVersion()) return takeLink(std::move(*version), searched, hash);
      at_ = hash + 1;
    }
    return std::nullopt;
  }

 private:
  std::string_view between(size_t start, size_t end) const {
    return std::string_view(text_).substr(start, end - start);
  }

  /// A line may have been wrapped anywhere in what is expected.
  bool take(std::string_view expected) {
    size_t at = at_;
    for (const char character : expected) {
      if (text_[at] == '\n') ++at;
      if (asciiLower(text_[at++]) != character) return false;
    }
    at_ = at;
    return true;
  }

  bool takeEquals() { return take("=") || take("%3d"); }

  /// The digits of `#v1=`. The text may be cut off before the `=`.
  std::optional<std::string> takeVersion() {
    if (!take("#v") && !take("%23v")) return std::nullopt;
    if (text_[at_] == '\n') ++at_;
    std::string version;
    while (text_[at_] >= '0' && text_[at_] <= '9') version += text_[at_++];
    const bool isAtEnd = text_.find_first_not_of(" \n", at_) == std::string::npos;
    return !version.empty() && (takeEquals() || isAtEnd) ? std::optional(std::move(version)) : std::nullopt;
  }

  FoundLink takeLink(std::string version, size_t searched, size_t hash) {
    FoundLink link = {std::move(version)};
    link.firstLine = lineAt(startOfAddress(searched, hash));
    lineAt(hash);
    link.isInComment = isOnCommentLine();
    takePayload(link);
    while (takeEquals()) continue;
    link.view = takeView();
    link.lastLine = lineAt(at_);
    return link;
  }

  size_t startOfAddress(size_t searched, size_t hash) const {
    const size_t scheme = between(searched, hash).rfind("://");
    if (scheme == std::string_view::npos) return hash;
    return between(searched + scheme, hash).find(' ') == std::string_view::npos ? searched + scheme : hash;
  }

  /// Places must be asked for in order.
  uint32_t lineAt(size_t place) {
    for (; counted_ < place; ++counted_) {
      if (text_[counted_] != '\n') continue;
      ++line_;
      lineStart_ = counted_ + 1;
    }
    return line_;
  }

  bool isOnCommentLine() const {
    const std::string_view before = between(0, lineStart_);
    const std::string_view line = between(lineStart_, text_.size());
    const bool goesOnWithAddress = before.ends_with("http:\n") || before.ends_with("https:\n");
    return !goesOnWithAddress && !line.starts_with("#\n") && isCommentLine(line);
  }

  std::string_view digitsAt(size_t start) const {
    size_t end = start;
    while (isPayloadDigit(text_[end])) ++end;
    return between(start, end);
  }

  /// All that could be digits, across spaces and line ends.
  std::string possibleDigits() const {
    std::string digits;
    for (size_t at = at_; isPayloadDigit(text_[at]) || isGap(text_[at]); ++at) {
      if (!isGap(text_[at])) digits += text_[at];
    }
    return digits;
  }

  // A whole payload knows its own end. That of any other is taken to be where ordinary words begin.
  void takePayload(FoundLink& link) {
    const Payload payload = readPayload(possibleDigits());
    link.isWhole = payload.is == Payload::Is::Whole;
    for (; link.payload.size() < payload.length; ++at_) {
      if (!isGap(text_[at_])) link.payload += text_[at_];
    }
    if (link.isWhole) {
      at_ += digitsAt(at_).size();
      return;
    }
    for (;; ++at_) {
      link.payload += digitsAt(at_);
      at_ += digitsAt(at_).size();
      if (!isGap(text_[at_]) || isPlainWord(digitsAt(at_ + 1))) break;
    }
    link.isMarred = at_ < text_.size() && !isOneOf(text_[at_], " \n&|<>\"')]`") && isPayloadDigit(text_[at_ + 1]);
  }

  // Where a link is the parameter of another, as mail filters make it, its view has been escaped once more.
  std::string takeView() {
    if (take("&") || take(" &")) return '&' + takeKeys();
    if (!take("%26")) return "";
    const std::string keys = takeKeys();
    return '&' + percentDecoded(keys.substr(0, keys.find('&')));
  }

  std::string takeKeys() {
    std::string keys;
    for (int depth = 0; at_ < text_.size(); ++at_) {
      const char character = text_[at_];
      depth += static_cast<int>(isOneOf(character, "([")) - static_cast<int>(isOneOf(character, ")]"));
      if (depth < 0 || isOneOf(character, "#<>\"`|")) break;
      if (!isGap(character) || (character == ' ' && depth > 0)) {
        keys += character;
      } else if (!doKeysGoOn()) {
        break;
      }
    }
    dropFinalPunctuation(keys);
    return keys;
  }

  /// Whether the word after the gap is more of the keys. Unlike a payload, they do not say where they end.
  bool doKeysGoOn() const {
    const size_t end = std::min(text_.find_first_of(" \n", at_ + 1), text_.size());
    const std::string_view word = between(at_ + 1, end);
    const bool startsLink = word.find("://") != std::string_view::npos || word.find('#') != std::string_view::npos;
    if (word.empty() || startsLink || isCommentLine(word)) return false;
    if (word.find_first_of("&=%") != std::string_view::npos) return true;
    const bool isAloneOnLine = text_[at_] == '\n' && text_[end] != ' ';
    const bool isName = word.size() > 1 && word[0] != asciiLower(word[0]) && isPlainWord(digitsAt(at_ + 1));
    if (isAloneOnLine && isOneOf(text_[at_ - 1], "&=%")) return true;
    return isAloneOnLine && !isName && isLetterOrDigit(word[0]) && !endsShortLine();
  }

  /// A line that is shorter than the one before it was not wrapped.
  bool endsShortLine() const {
    const size_t start = text_.rfind('\n', at_ - 1) + 1;
    if (start < 2 || start <= lineStart_) return false;
    return at_ - start < start - 1 - (text_.rfind('\n', start - 2) + 1);
  }

  const std::string text_;
  size_t at_ = 0;
  size_t counted_ = 0;
  uint32_t line_ = 1;
  size_t lineStart_ = 0;
};

/// `[L](L)`, or `<L|L…>` with its caption clipped.
bool isCaptionOf(const FoundLink& caption, const FoundLink& link) {
  return caption.isWhole ? link.payload == caption.payload : link.isWhole && link.payload.starts_with(caption.payload);
}

}  // namespace

std::string FoundLink::fragment() const {
  return fmt::format("#v{}={}{}{}", version, payload, isMarred ? "*A" : "", view);
}

std::vector<FoundLink> findLinks(std::string_view text) {
  std::vector<FoundLink> links;
  if (text.find_first_of("#%") == std::string_view::npos) return links;
  LinkScanner scanner(text);
  while (std::optional<FoundLink> link = scanner.next()) {
    FoundLink* const neighbour = !links.empty() && links.back().lastLine == link->firstLine ? &links.back() : nullptr;
    if (neighbour != nullptr && isCaptionOf(*link, *neighbour)) {
      if (link->view.size() > neighbour->view.size()) neighbour->view = link->view;
      neighbour->lastLine = link->lastLine;
    } else if (neighbour != nullptr && isCaptionOf(*neighbour, *link)) {
      link->firstLine = neighbour->firstLine;
      *neighbour = std::move(*link);
    } else {
      links.push_back(std::move(*link));
    }
  }
  return links;
}

std::vector<FoundLink> distinctLinks(std::vector<FoundLink> links) {
  std::vector<FoundLink> distinct;
  std::set<std::string> seen;
  for (FoundLink& link : links) {
    if (!link.isInComment && seen.insert(link.payload).second) distinct.push_back(std::move(link));
  }
  return distinct;
}

bool isCommentLine(std::string_view line) {
  return line.starts_with(';') || line.starts_with("//") || (line.starts_with('#') && !line.starts_with("#v"));
}

}  // namespace spillway
