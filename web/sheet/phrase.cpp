#include "web/sheet/phrase.h"

#include <utility>

namespace spillway::web {

Phrase::Phrase() = default;
Phrase::Phrase(const char* text) : Phrase(Piece::Is::Text, text) {}
Phrase::Phrase(std::string_view text) : Phrase(Piece::Is::Text, text) {}
Phrase::Phrase(const std::string& text) : Phrase(Piece::Is::Text, text) {}
Phrase::Phrase(const Phrase& other) = default;
Phrase::Phrase(Phrase&& other) noexcept = default;
Phrase::~Phrase() = default;

Phrase::Phrase(Piece::Is is, std::string_view text, std::string_view target) {
  if (!text.empty()) pieces_.push_back({is, Tone::Plain, std::string(text), std::string(target)});
}

Phrase& Phrase::operator=(Phrase other) noexcept {
  pieces_.swap(other.pieces_);
  return *this;
}

Phrase& Phrase::operator+=(const Phrase& more) {
  for (size_t index = 0, count = more.pieces_.size(); index < count; ++index) pieces_.push_back(more.pieces_[index]);
  return *this;
}

void Phrase::tint(Tone tone) {
  for (Piece& piece : pieces_) {
    if (piece.tone == Tone::Plain) piece.tone = tone;
  }
}

std::string Phrase::text() const {
  std::string whole;
  for (const Piece& piece : pieces_) whole += piece.text;
  return whole;
}

Phrase operator+(Phrase first, const Phrase& second) {
  first += second;
  return first;
}

Phrase asCode(std::string_view text) { return {Phrase::Piece::Is::Code, text}; }

Phrase strong(std::string_view text) { return {Phrase::Piece::Is::Strong, text}; }

Phrase toned(Tone tone, Phrase phrase) {
  phrase.tint(tone);
  return phrase;
}

Phrase linkTo(std::string_view address, std::string_view text) { return {Phrase::Piece::Is::Link, text, address}; }

Phrase action(std::string_view id, std::string_view text) { return {Phrase::Piece::Is::Action, text, id}; }

Phrase withCode(std::string_view text) {
  Phrase phrase;
  while (true) {
    const size_t opening = text.find('`');
    const size_t closing = opening == text.npos ? text.npos : text.find('`', opening + 1);
    if (closing == text.npos) return std::move(phrase) + text;
    phrase += text.substr(0, opening);
    phrase += asCode(text.substr(opening + 1, closing - opening - 1));
    text.remove_prefix(closing + 1);
  }
}

}  // namespace spillway::web
