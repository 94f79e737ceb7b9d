#include "web/encoding/fields_view.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/encoding/field_words.h"
#include "web/parts/colours.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

using decode::BitGroup;
using decode::Field;

float widthOf(const BitGroup& box) {
  return std::max(draw::widthOf(fonts().code, box.bits) + px(8), draw::widthOf(fonts().small, box.name) + px(5));
}

float widthOf(const std::vector<BitGroup>& boxes) {
  float width = 0;
  for (const BitGroup& box : boxes) width += widthOf(box) + px(2);
  return width;
}

void drawByte(const std::vector<BitGroup>& boxes, ImVec2 at, ImU32 colour) {
  for (const BitGroup& group : boxes) {
    const ImRect box{at, at + ImVec2{widthOf(group), px(19)}};
    draw::fill(box, withAlpha(colour, 0.17f), px(3));
    draw::textCentred({fonts().code, colour}, box.GetCenter(), group.bits);
    draw::textCentred({fonts().small, palette().muted}, {box.GetCenter().x, box.Max.y + px(6)}, group.name);
    at.x = box.Max.x + px(2);
  }
}

// Each of these draws one column of a field's row, and returns the y below it.

float drawName(const Field& field, std::span<const uint8_t> bytes, ImVec2 at, float width) {
  draw::text({fonts().text, colourOf(field.kind)}, at + px(0, 8), titleOf(field.kind));
  const std::string hex = hexOf(bytes.subspan(field.offset, field.size));
  return draw::paragraph({fonts().smallCode, palette().text}, at + px(0, 18), width, hex);
}

float drawBits(const Field& field, std::span<const uint8_t> bytes, ImVec2 at, float width) {
  const float lineHeight = field.groups.empty() ? px(21) : px(34);
  Flow flow(at, width);
  // A line may end only where a byte does.
  for (const std::vector<BitGroup>& byte : groupsByByte(field, bytes))
    drawByte(byte, flow.place({widthOf(byte), lineHeight}, px(6)), colourOf(field.kind));
  return flow.bottom();
}

float drawMeanings(const Field& field, ImVec2 at, float width) {
  const float below = draw::paragraph({fonts().text, palette().text}, at, width, field.meaning);
  Flow flow({at.x, below + px(1)}, width);
  for (const BitGroup& group : field.groups) {
    const float nameWidth = draw::widthOf(fonts().small, group.name) + px(5);
    const float wordsWidth = std::min(draw::widthOf(fonts().small, group.meaning) + 1, width - nameWidth);
    const float height = std::max(px(16), draw::wrappedHeight(fonts().small, group.meaning, wordsWidth));
    const ImVec2 start = flow.place({nameWidth + wordsWidth, height}, px(14)) + px(0, 7);
    draw::text({fonts().small, colourOf(field.kind)}, start, group.name);
    draw::paragraph({fonts().small, palette().muted}, {start.x + nameWidth, draw::topOfLine(fonts().small, start.y)},
                    wordsWidth, group.meaning);
  }
  return flow.bottom();
}

// As wide as the widest field needs, so long as that leaves the words enough room.
float bitsColumnWidth(const std::vector<Field>& fields, std::span<const uint8_t> bytes, float rowWidth) {
  float widest = 0;
  float widestByte = 0;
  for (const Field& field : fields) {
    float width = -px(6);
    for (const std::vector<BitGroup>& byte : groupsByByte(field, bytes)) {
      width += widthOf(byte) + px(6);
      widestByte = std::max(widestByte, widthOf(byte));
    }
    widest = std::max(widest, width);
  }
  return std::max(widestByte, std::min(widest, std::clamp(rowWidth - px(570), px(150), px(330))));
}

}  // namespace

float drawFields(std::span<const uint8_t> bytes, ImVec2 at, float width) {
  const std::vector<Field> fields = decode::fieldsOf(bytes);
  const float nameWidth = px(100);
  const float columnWidth = bitsColumnWidth(fields, bytes, width);
  // In a narrow panel, the words go under the bits.
  const bool isNarrow = width < nameWidth + columnWidth + px(230);
  const float bitsWidth = isNarrow ? width - nameWidth : columnWidth;
  const float meaningsLeft = isNarrow ? 0 : nameWidth + bitsWidth + px(14);
  for (const Field& field : fields) {
    if (field.offset != 0) draw::fill({at.x, at.y - px(4), at.x + width, at.y - px(4) + px(1)}, palette().raised);
    const float belowBits =
        std::max(drawName(field, bytes, at, nameWidth), drawBits(field, bytes, {at.x + nameWidth, at.y}, bitsWidth));
    const ImVec2 meanings{at.x + meaningsLeft, isNarrow ? belowBits : at.y};
    const float bottom = std::max(belowBits, drawMeanings(field, meanings, width - meaningsLeft));
    landmarks::add(fmt::format("field:{}", nameOf(field.kind)), {at, {at.x + width, bottom}});
    at.y = bottom + px(7);
  }
  return at.y;
}

}  // namespace spillway::web
