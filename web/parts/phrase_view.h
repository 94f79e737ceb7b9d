#pragma once

#include "web/sheet/phrase.h"
#include "web/ui/draw.h"

namespace spillway::web {

/// `plain` is the colour for no tone.
ImU32 colourOf(Tone tone, ImU32 plain);

/// Of its longest line, unwrapped.
float widthOf(const Phrase& phrase, ImFont* font);

float heightOf(const Phrase& phrase, ImFont* font, float width);

/// Wrapped, in ImGui's flow. Returns the link or action that was pressed, or null.
const Phrase::Piece* drawPhrase(const Phrase& phrase, draw::Pen pen, float width);

}  // namespace spillway::web
