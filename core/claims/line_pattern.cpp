#include "core/claims/line_pattern.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <regex.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace spillway::claims {
namespace {

constexpr size_t kMostAtoms = 200;
constexpr size_t kMostNesting = 12;
constexpr size_t kMostAnchors = 6;
constexpr size_t kLongestLine = 4096;

constexpr std::string_view kSpecialInPattern = R"(\.[()*+?{|^$)";

/// What is between the brackets of `\d`, `\w` or `\s`, in either case.
std::string_view classAfterBackslash(char letter) {
  if (letter == 'd' || letter == 'D') return "0-9";
  if (letter == 'w' || letter == 'W') return "0-9A-Za-z_";
  return letter == 's' || letter == 'S' ? " \t" : "";
}

bool isAsciiAlphanumeric(char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// Checks a pattern, and writes it again without the shorthands.
class PatternTranslator {
 public:
  explicit PatternTranslator(std::string_view written) : rest_(written) {}

  Result<std::string> run() {
    while (!rest_.empty() && !failure_) {
      takeElement();
      if (groups_.back().whole.atoms + groups_.back().last.atoms > kMostAtoms)
        fail(fmt::format("it is longer than {} characters, with each count written out", kMostAtoms));
    }
    if (groups_.size() > 1) fail("a '(' is not closed");
    const Piece whole = closeGroup();
    if (whole.mayBeEmpty && anchors_ == 0) fail("it matches every line, so it could never fail");
    if (failure_) return *failure_;
    // The line is given between two line ends. So the search is one pass, and not one from each character; and it
    // never gets to either end of the text, which musl takes for a \b whether or not a word is there.
    return fmt::format("\n.*({}).*\n", posix_);
  }

 private:
  struct Piece {
    size_t atoms = 0;
    bool mayBeEmpty = true;
    bool hasAnchor = false;
  };

  /// One that is being read.
  struct Group {
    Piece whole = {.mayBeEmpty = false};  // whether it may be empty is of the branches before this one
    bool branchMayBeEmpty = true;
    bool branchHasPiece = false;
    Piece last;  // is not yet part of the others, since a count may follow
    bool isLastCounted = false;
  };

  void fail(std::string message) {
    if (!failure_) failure_ = {std::move(message)};
  }

  char take() {
    const char first = rest_.front();
    rest_.remove_prefix(1);
    return first;
  }

  void takeElement() {
    const char c = take();
    if (c == '\\') return takeEscape();
    if (c == '[') return takeBrackets();
    if (c == '{') return takeCount();
    if (c == '\0') return fail("it has a null character");
    posix_ += c;
    if (c == '*' || c == '?') return repeat(0, 1);
    if (c == '+') return repeat(1, 2);
    if (c == '^' || c == '$') return addAnchor();
    if (c == '|') return closeBranch();
    if (c == '(') return openGroup();
    if (c != ')') return add({1, false});
    if (groups_.size() == 1) return fail(R"(a ')' closes nothing; write \) for the character)");
    const Piece group = closeGroup();
    groups_.pop_back();
    add(group);
  }

  void takeEscape() {
    if (rest_.empty()) return fail("it ends with a backslash");
    const char c = take();
    if (c == 'b') {
      posix_ += R"(\b)";
      return addAnchor();
    }
    if (const std::string_view members = classAfterBackslash(c); !members.empty()) {
      posix_ += fmt::format("[{}{}]", c < 'a' ? "^" : "", members);
    } else if (isAsciiAlphanumeric(c) || c == '\0') {
      fail(fmt::format(R"(unknown escape {}; there are \d, \w, \s and \b)", inQuotes(std::string{'\\', c})));
    } else {
      if (kSpecialInPattern.find(c) != std::string_view::npos) posix_ += '\\';
      posix_ += c;
    }
    add({1, false});
  }

  // Each member is written out, in the one order in which none needs an escape.
  void takeBrackets() {
    const bool isNegated = rest_.starts_with('^');
    if (isNegated) take();
    std::string members;
    do {
      if (rest_.empty()) return fail(R"(a '[' is not closed; write \[ for the character)");
      takeMember(members);
    } while (!rest_.starts_with(']'));
    take();
    const auto has = [&](char c) { return members.find(c) != std::string::npos; };
    std::string listed = has(']') ? "]" : "";
    for (char c = '\t'; c <= '~'; ++c) {
      if (has(c) && c != ']' && c != '^' && c != '-') listed += c;
    }
    if (has('^')) listed += '^';
    if (has('-')) listed.insert(listed == "^" ? 0 : listed.size(), "-");
    posix_ += listed == "^" && !isNegated ? R"(\^)" : fmt::format("[{}{}]", isNegated ? "^" : "", listed);
    add({1, false});
  }

  void takeMember(std::string& members) {
    if (rest_.starts_with("[:")) fail(R"(classes are written \d, \w and \s)");
    char first = take();
    if (first == '\\' && !rest_.empty()) {
      first = take();
      if (first >= 'a' && !classAfterBackslash(first).empty()) return addClass(classAfterBackslash(first), members);
      if (isAsciiAlphanumeric(first)) fail(R"(between brackets, there are only \d, \w and \s)");
    }
    const bool isRange = rest_.size() > 1 && rest_[0] == '-' && rest_[1] != ']';
    const char last = isRange ? rest_[1] : first;
    if (isRange) rest_.remove_prefix(2);
    if (first < ' ' || last > '~' || last < first)
      return fail("between brackets are ASCII characters, and ranges that go up");
    for (char c = first; c <= last; ++c) members += c;
  }

  static void addClass(std::string_view ranges, std::string& members) {
    for (size_t i = 0; i < ranges.size(); ++i) {
      if (ranges[i] != '-') members += ranges[i];
      for (char c = members.back(); ranges[i] == '-' && c < ranges[i + 1]; ++c) members += c;
    }
  }

  void takeCount() {
    const std::string_view count = rest_.substr(0, rest_.find('}'));
    const size_t comma = std::min(count.find(','), count.size());
    const std::optional<uint64_t> least = numberIn(count.substr(0, comma));
    const std::optional<uint64_t> most = comma + 1 < count.size() ? numberIn(count.substr(comma + 1)) : least;
    if (count.size() == rest_.size() || !least || !most || *most < *least || *most == 0)
      return fail(R"(a count is written {2}, {2,} or {2,5}; write \{ for the character)");
    posix_ += fmt::format("{{{}}}", count);
    rest_.remove_prefix(count.size() + 1);
    repeat(*least, std::min<uint64_t>(*most, kMostAtoms + 1) + (count.ends_with(',') ? 1 : 0));
  }

  /// A library writes out so many copies: `a+` is `aa*`.
  void repeat(uint64_t least, uint64_t copies) {
    Group& group = groups_.back();
    if (group.last.atoms == 0 || group.isLastCounted)
      return fail(R"('*', '+', '?' or a count has nothing to repeat; write \* or \+ for the character)");
    if (group.last.mayBeEmpty || group.last.hasAnchor)
      return fail("what is repeated must take at least one character, and have no anchor");
    group.last = {group.last.atoms * static_cast<size_t>(copies), least == 0};
    group.isLastCounted = true;
  }

  void addAnchor() {
    if (++anchors_ > kMostAnchors) fail(fmt::format(R"(it has more than {} of ^, $ and \b)", kMostAnchors));
    add({1, true, true});
  }

  void add(Piece piece) {
    Group& group = groups_.back();
    group.whole.atoms += group.last.atoms;
    group.whole.hasAnchor |= group.last.hasAnchor;
    group.branchMayBeEmpty &= group.last.mayBeEmpty;
    group.branchHasPiece |= piece.atoms > 0;
    group.last = piece;
    group.isLastCounted = false;
  }

  void openGroup() {
    if (groups_.size() > kMostNesting) fail(fmt::format("its groups are nested more than {} deep", kMostNesting));
    groups_.emplace_back();
  }

  void closeBranch() {
    add({});
    Group& group = groups_.back();
    if (!std::exchange(group.branchHasPiece, false)) fail("it has an empty part");
    // Of two such, musl tries only the first.
    if (group.whole.mayBeEmpty && group.branchMayBeEmpty) fail("only one side of a '|' may take no character");
    group.whole.mayBeEmpty |= std::exchange(group.branchMayBeEmpty, true);
  }

  Piece closeGroup() {
    closeBranch();
    return groups_.back().whole;
  }

  std::string_view rest_;
  std::string posix_;
  std::vector<Group> groups_{1};
  size_t anchors_ = 0;
  std::optional<Failure> failure_;
};

class CompiledPattern {
 public:
  explicit CompiledPattern(const std::string& posix)
      : isOk_(regcomp(&compiled_, posix.c_str(), REG_EXTENDED | REG_NEWLINE | REG_NOSUB) == 0) {}
  CompiledPattern(const CompiledPattern&) = delete;
  CompiledPattern& operator=(const CompiledPattern&) = delete;
  ~CompiledPattern() {
    if (isOk_) regfree(&compiled_);
  }

  bool isOk() const { return isOk_; }
  bool matches(std::string_view line) const {
    return regexec(&compiled_, fmt::format("\n{}\n", line).c_str(), 0, nullptr, 0) == 0;
  }

 private:
  regex_t compiled_{};
  bool isOk_;
};

}  // namespace

Result<LinePattern> LinePattern::read(std::string_view written) {
  Result<std::string> posix = PatternTranslator(written).run();
  if (!posix) return Failure{"this is no pattern: " + posix.error()};
  return LinePattern(std::move(*posix));
}

Result<std::vector<std::string_view>> LinePattern::linesIn(std::string_view text) const {
  const Failure tooLong = {fmt::format("a pattern searches at most 1 MiB, in lines of up to {} bytes", kLongestLine)};
  if (text.size() > limits::kMebibyte) return tooLong;
  std::vector<std::string_view> found;
  std::optional<CompiledPattern> compiled;
  size_t searched = 0;
  for (const std::string_view line : linesOf(text)) {
    if (line.size() > kLongestLine) return tooLong;
    // glibc keeps each state that it has been in, and gets slower with their number.
    if (!compiled || searched > kLongestLine) {
      compiled.emplace(posix_);
      searched = 0;
    }
    if (!compiled->isOk()) return Failure{"the C library refuses the pattern"};
    searched += line.size();
    if (compiled->matches(line)) found.push_back(line);
  }
  return found;
}

}  // namespace spillway::claims
