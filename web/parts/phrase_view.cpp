#include "web/parts/phrase_view.h"

#include <algorithm>
#include <string>
#include <vector>

#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

using Piece = Phrase::Piece;

bool leadsSomewhere(const Piece& piece) { return piece.is == Piece::Is::Link || piece.is == Piece::Is::Action; }

ImFont* fontOf(const Piece& piece, ImFont* plain) { return piece.is == Piece::Is::Code ? fonts().smallCode : plain; }

ImU32 inkOf(const Piece& piece, ImU32 plain) {
  if (leadsSomewhere(piece)) return palette().blue;
  return colourOf(piece.tone, piece.is == Piece::Is::Strong ? palette().yellow : plain);
}

/// How many bytes of a line go into `room`. A word is split only if it has a row to itself.
size_t lengthThatFits(ImFont* font, std::string_view line, float room, bool startsRow) {
  if (line.empty()) return 0;
  const char* const end = line.data() + line.size();
  const char* cut = nullptr;
  font->CalcTextSizeA(font->FontSize, room + 1, 0, line.data(), end, &cut);
  const auto length = static_cast<size_t>(cut - line.data());
  if (cut == end) return length;
  if (const size_t space = line.rfind(' ', length); space != line.npos) return space + 1;
  // What follows a piece of code is often its comma, which hangs in the margin rather than start a row.
  if (!startsRow) return std::min(line.find_first_not_of(",.;:) "), line.size());
  return std::max(length, static_cast<size_t>(ImTextCountUtf8BytesFromChar(line.data(), end)));
}

/// Breaks a phrase into stretches, each of one piece and on one row.
class Typesetter {
 public:
  struct Stretch {
    const Piece* piece;
    std::string_view text;
    ImRect box;  // from the phrase's top left corner
    bool startsPiece;
  };

  Typesetter(const Phrase& phrase, ImFont* font, float width) : font_(font), width_(width) {
    for (const Piece& piece : phrase.pieces()) add(piece);
  }

  const std::vector<Stretch>& stretches() const { return stretches_; }
  ImVec2 size() const { return size_; }

 private:
  void add(const Piece& piece) {
    ImFont* const font = fontOf(piece, font_);
    std::string_view rest = piece.text;
    // A link is easier to hit in one piece.
    if (leadsSomewhere(piece) && next_.x > 0 && next_.x + draw::widthOf(font, rest) > width_)
      next_ = {0, next_.y + rowHeight()};
    std::string_view line;  // what is left of it. Its end is looked for once, however many rows it takes
    while (!rest.empty()) {
      if (line.empty()) line = rest.substr(0, rest.find('\n'));
      const std::string_view text = line.substr(0, lengthThatFits(font, line, width_ - next_.x, next_.x == 0));
      const ImRect box{next_, next_ + ImVec2{draw::widthOf(font, text), rowHeight()}};
      if (!text.empty()) stretches_.push_back({&piece, text, box, text.data() == piece.text.data()});
      size_ = ImMax(size_, {std::min(box.Max.x, width_), box.Max.y});
      rest.remove_prefix(text.size());
      line.remove_prefix(text.size());
      next_ = rest.empty() ? box.GetTR() : ImVec2{0, box.Max.y};
      if (rest.starts_with('\n')) rest.remove_prefix(1);
    }
  }

  float rowHeight() const { return std::max(font_->FontSize, px(17)); }

  ImFont* font_;
  float width_;
  ImVec2 next_;
  ImVec2 size_;
  std::vector<Stretch> stretches_;
};

bool isLinkPressed(const Typesetter::Stretch& stretch, const ImRect& box) {
  const std::string& name = stretch.piece->target;
  const bool isPointedAt = ImGui::IsWindowHovered() && box.Contains(ImGui::GetMousePos());
  if (isPointedAt) draw::offerClick(box);
  draw::fill({{box.Min.x, box.Max.y - px(1)}, box.Max}, withAlpha(palette().blue, 0.5f));
  if (stretch.startsPiece) {
    landmarks::add(name, box);
    // Two links may lead to one place, and each is a stop of its own.
    ImGui::PushID(static_cast<int>(box.Min.y - ImGui::GetWindowPos().y + ImGui::GetScrollY()));
    const bool hasFocus = focus::stop(name, box);
    ImGui::PopID();
    if (hasFocus && focus::key() == ImGuiKey_Enter) return true;
  }
  return isPointedAt && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

}  // namespace

ImU32 colourOf(Tone tone, ImU32 plain) {
  switch (tone) {
    case Tone::Plain:
      return plain;
    case Tone::Quiet:
      return palette().muted;
    case Tone::Accent:
      return palette().blue;
    case Tone::Good:
      return palette().green;
    case Tone::Warning:
      return palette().yellow;
    case Tone::Bad:
      return palette().red;
  }
  return plain;
}

float widthOf(const Phrase& phrase, ImFont* font) { return Typesetter(phrase, font, FLT_MAX).size().x; }

float heightOf(const Phrase& phrase, ImFont* font, float width) { return Typesetter(phrase, font, width).size().y; }

const Piece* drawPhrase(const Phrase& phrase, draw::Pen pen, float width) {
  const Typesetter set(phrase, pen.font, width);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Piece* pressed = nullptr;
  for (const Typesetter::Stretch& stretch : set.stretches()) {
    const Piece& piece = *stretch.piece;
    const ImRect box{corner + stretch.box.Min, corner + stretch.box.Max};
    if (leadsSomewhere(piece) && isLinkPressed(stretch, box)) pressed = &piece;
    if (!ImGui::IsRectVisible(box.Min, box.Max)) continue;
    draw::text({fontOf(piece, pen.font), inkOf(piece, pen.colour)}, {box.Min.x, box.GetCenter().y}, stretch.text);
  }
  ImGui::Dummy(set.size());
  return pressed;
}

}  // namespace spillway::web
