#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::web {

/// What a colour is to say. The words must say it too.
enum class Tone : uint8_t { Plain, Quiet, Accent, Good, Warning, Bad };

/// Words that run on, some of them set off. Any string is one, and stays text whatever is in it.
class Phrase {
 public:
  struct Piece {
    enum class Is : uint8_t { Text, Code, Strong, Link, Action };

    Is is = Is::Text;
    Tone tone = Tone::Plain;
    std::string text;
    std::string target;  // a link's address, or an action's id
  };

  Phrase();
  Phrase(const char* text);
  Phrase(std::string_view text);
  Phrase(const std::string& text);
  Phrase(Piece::Is is, std::string_view text, std::string_view target = {});
  // Out of line, since every description makes dozens.
  Phrase(const Phrase& other);
  Phrase(Phrase&& other) noexcept;
  Phrase& operator=(Phrase other) noexcept;
  ~Phrase();

  Phrase& operator+=(const Phrase& more);
  /// Gives `tone` to the pieces that have none.
  void tint(Tone tone);

  bool empty() const { return pieces_.empty(); }
  std::span<const Piece> pieces() const { return pieces_; }
  /// The words alone.
  std::string text() const;

 private:
  std::vector<Piece> pieces_;
};

Phrase operator+(Phrase first, const Phrase& second);

Phrase asCode(std::string_view text);
Phrase strong(std::string_view text);
Phrase toned(Tone tone, Phrase phrase);
/// To another page.
Phrase linkTo(std::string_view address, std::string_view text);
/// Looks like a link, and is a command: `Sheet::pressed` gives its id.
Phrase action(std::string_view id, std::string_view text);
/// What stands between two backticks is code.
Phrase withCode(std::string_view text);

}  // namespace spillway::web
