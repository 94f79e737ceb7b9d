#include "web/platform/font_atlas.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "web/editor/characters.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

constexpr char kOurPunctuation[] = "…→←↑−–—‘’“”∪";

// Keeps the texture within what any graphics card allows. Further characters are drawn as question marks.
constexpr size_t kMostExtraCharacters = 1500;

ImFont* addFont(const EmbeddedFile& file, float height, const ImWchar* ranges, ImFontConfig config) {
  config.FontDataOwnedByAtlas = false;
  // Blending ignores gamma, which thins light text on a dark ground.
  config.RasterizerMultiply = 1.15f;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.contents.data()),
                                                    static_cast<int>(file.contents.size()), height, &config, ranges);
}

// Sized by its cell, a whole number of pixels wide, so that every column is as sharp as the first.
ImFont* addCodeFont(float cellWidth, const ImWchar* ranges) {
  constexpr float kHeightPerWidth = 2.2f;
  ImFontConfig config;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.GlyphMinAdvanceX = config.GlyphMaxAdvanceX = std::round(cellWidth);
  return addFont(fontFiles()[0], std::round(std::round(cellWidth) * kHeightPerWidth), ranges, config);
}

ImFont* addProseFont(float height, const ImWchar* ranges) {
  return addFont(fontFiles()[1], std::round(height), ranges, {});
}

void copyIntoAtlas(const ImFontAtlasCustomRect& place, const std::string& glyph) {
  constexpr size_t kPixelSize = 4;
  unsigned char* pixels = nullptr;
  int width = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, nullptr);
  const size_t rowSize = place.Width * kPixelSize;
  for (size_t row = 0; row < place.Height; ++row) {
    std::memcpy(pixels + ((place.Y + row) * width + place.X) * kPixelSize, glyph.data() + row * rowSize, rowSize);
  }
}

}  // namespace

void FontAtlas::require(std::string_view text) {
  for (size_t offset = 0; offset < text.size() && extraCharacters_.size() < kMostExtraCharacters;) {
    // This reads the whole text after every edit, and nearly all of it is ASCII.
    offset =
        std::find_if(text.begin() + offset, text.end(), [](char byte) { return (byte & 0x80) != 0; }) - text.begin();
    if (offset == text.size()) return;
    const Character character = characterAt(text, offset);
    if (character.code > 0xff) hasNewCharacters_ |= extraCharacters_.insert(character.code).second;
    offset += character.length;
  }
}

Fonts FontAtlas::build(float scale, const Browser& browser) {
  require(kOurPunctuation);
  scale_ = scale;
  hasNewCharacters_ = false;

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFontGlyphRangesBuilder characters;
  characters.AddRanges(atlas.GetGlyphRangesDefault());
  for (const char32_t code : extraCharacters_) characters.AddChar(code);
  ranges_.clear();
  characters.BuildRanges(&ranges_);

  const Fonts fonts{
      .text = addProseFont(16 * scale, ranges_.Data),
      .small = addProseFont(14.5f * scale, ranges_.Data),
      .title = addProseFont(21 * scale, ranges_.Data),
      .code = addCodeFont(8 * scale, ranges_.Data),
      .smallCode = addCodeFont(7 * scale, ranges_.Data),
  };
  atlas.Build();
  borrowMissingGlyphs(browser);
  return fonts;
}

void FontAtlas::borrowMissingGlyphs(const Browser& browser) const {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  std::vector<int> borrowed;
  for (ImFont* font : atlas.Fonts) {
    for (const char32_t code : extraCharacters_) {
      if (font->FindGlyphNoFallback(code)) continue;
      const float width = std::round(font->GetCharAdvance('0')) * static_cast<float>(columnAfter(code, 0));
      borrowed.push_back(
          atlas.AddCustomRectFontGlyph(font, code, static_cast<int>(width), static_cast<int>(font->FontSize), width));
    }
  }
  if (borrowed.empty()) return;

  atlas.Build();
  for (const int index : borrowed) {
    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(index);
    copyIntoAtlas(place, browser.drawGlyph(place.GlyphID, place.Width, place.Height));
  }
}

}  // namespace spillway::web
