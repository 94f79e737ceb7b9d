#include "web/parts/assembly_view.h"

#include <cctype>
#include <cmath>
#include <string>

#include "web/parts/colours.h"
#include "web/parts/help_view.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web {
namespace {

ImU32 inkOf(std::string_view word, bool isFirst) {
  if (isFirst) return colourOf(front::Role::Operation);
  if (!isAssemblyWord(word)) return colourOf(front::Role::Symbol);
  if (std::isdigit(static_cast<unsigned char>(word.front()))) return colourOf(front::Role::Number);
  return word == "ptr" || word == "byte" || word.ends_with("word") ? palette().faint : palette().text;
}

}  // namespace

float drawAssembly(ImFont* font, ImVec2 at, std::string_view text) {
  for (const std::string_view piece : piecesOfAssembly(text))
    at.x = draw::text({font, inkOf(piece, piece.data() == text.data())}, at, piece);
  return at.x;
}

float drawAssemblyWithin(ImFont* font, ImVec2 at, float right, std::string_view text) {
  const std::string shown = draw::abridged(font, text, right - at.x);
  if (shown != text) tooltips::noteCutShort({at - px(0, 9), {right, at.y + px(9)}}, text);
  return drawAssembly(font, at, shown);
}

void offerAssemblyHelp(ImFont* font, ImVec2 at, std::string_view text, std::span<const uint8_t> bytes,
                       const Options* ours) {
  if (std::abs(ImGui::GetMousePos().y - at.y) > px(9)) return;
  for (const std::string_view piece : piecesOfAssembly(text)) {
    const ImRect box{at - px(0, 9), at + ImVec2{draw::widthOf(font, piece), px(9)}};
    at.x = box.Max.x;
    if (!isAssemblyWord(piece)) continue;
    landmarks::add("word:" + std::string(piece), box);
    if (!isRestedOn(box)) continue;
    const std::optional<Help> help =
        ours != nullptr ? helpOnWord(piece, text, bytes, *ours) : helpOnForeignWord(piece, text, bytes);
    if (help) showHelp(*help, box);
  }
}

}  // namespace spillway::web
