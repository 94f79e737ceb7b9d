#include "core/render/frame_svg.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/base/markup.h"
#include "core/base/utf8.h"
#include "core/render/places.h"
#include "core/render/slots.h"

namespace spillway::render {
namespace {

constexpr int kWidth = 880;
constexpr int kMargin = 20;
constexpr int kBarRight = 44;
constexpr int kRowLeft = 76;
constexpr int kOwnersLeft = 196;
constexpr int kRowRight = kWidth - kMargin;
constexpr int kHeadlineHeight = 36;
constexpr int kLineHeight = 18;
constexpr int kRuleHeight = 28;

// Attributes, since slide programs ignore style sheets.
constexpr std::string_view kTitle = R"(font-size="24" font-weight="bold")";
constexpr std::string_view kCode = R"(font-size="18" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace")";
constexpr std::string_view kSmall = R"(font-size="14" fill="#444")";
constexpr std::string_view kAtRight = R"(font-size="16" text-anchor="end")";

// Okabe and Ito's palette, which people with any common colour blindness can tell apart. Each row names its role too.
std::string_view colourOf(SlotRole role) {
  using enum SlotRole;
  if (role == ReturnAddress) return "#cc79a7";
  if (role == SavedRegister) return "#0072b2";
  if (role == Spill || role == Local) return "#e69f00";
  if (role == StackArray) return "#009e73";
  if (role == Lock || role == Rescue) return "#d55e00";
  return role == Padding ? "#999999" : "#56b4e9";
}

/// SVG neither wraps nor clips text.
std::string clipped(std::string_view text, size_t cells) {
  size_t end = 0;
  for (size_t used = 0; end < text.size();) {
    const Character character = firstCharacter(text.substr(end));
    used += cellsOf(character.code);
    if (used > cells) break;
    end += character.length;
  }
  return std::string(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

/// A slot's reasons, broken at spaces.
std::vector<std::string> linesFor(const inspect::SlotReport& slot) {
  constexpr size_t kCells = 108;
  constexpr size_t kMostLines = 8;
  std::vector<std::string> lines;
  for (const std::string& reason : reasonsFor(slot)) {
    lines.emplace_back();
    for (size_t start = 0, end = 0; start < reason.size(); start = end + 1) {
      end = std::min(reason.find(' ', start), reason.size());
      const std::string word = clipped(std::string_view(reason).substr(start, end - start), kCells - 2);
      if (cellsOf(lines.back()) + cellsOf(word) >= kCells) lines.emplace_back();
      lines.back() += (lines.back().empty() ? "" : " ") + word;
    }
  }
  if (lines.size() <= kMostLines) return lines;
  lines.resize(kMostLines);
  lines.back() = "…";
  return lines;
}

int heightOf(std::span<const std::string> lines) {
  return kHeadlineHeight + kLineHeight * static_cast<int>(lines.size());
}

class Drawing {
 public:
  void add(const inspect::FunctionReport& function) {
    const inspect::FrameReport& frame = function.frame;
    text(kMargin, y_ + 22, kTitle, "Frame of " + clipped(function.name, 36));
    text(kRowRight, y_ + 22, kAtRight, counted(frame.totalFrameSize, "byte"));
    y_ += 38;

    const inspect::SlotReport& highest = frame.incoming.empty() ? frame.slots.back() : frame.incoming.back();
    int height = frame.incoming.empty() ? 0 : kRuleHeight;
    for (const auto* slots : {&frame.incoming, &frame.slots}) {
      for (const inspect::SlotReport& slot : *slots) height += heightOf(linesFor(slot));
    }
    bottom_ = y_ + height;
    perByte_ = height / static_cast<double>(highest.offset + highest.size);
    addSlots(frame.incoming);
    if (!frame.incoming.empty()) addRule("↑ the caller's frame");
    addSlots(frame.slots);
    addRule("↑ rsp points here");
    text(kMargin, y_ + 16, R"(font-size="15")", sumOf(frame));
    y_ += 24 + kMargin;
  }

  std::string finish(std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img")"
        R"( font-family="Helvetica, Arial, sans-serif" fill="#111">)"
        "\n<title>{2}</title>\n"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n{3}</svg>\n",
        kWidth, y_, escapedForMarkup(title), body_);
  }

 private:
  void text(int x, int y, std::string_view style, std::string_view words) {
    if (!words.empty())
      body_ += fmt::format("<text x=\"{}\" y=\"{}\" {}>{}</text>\n", x, y, style, escapedForMarkup(words));
  }

  void addSlots(const std::vector<inspect::SlotReport>& slots) {
    for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
      const std::vector<std::string> lines = linesFor(*slot);
      addShapes(*slot, heightOf(lines));
      text(kRowLeft + 10, y_ + 22, kCode, textOf(slot->address));
      text(kOwnersLeft, y_ + 22, kCode, clipped(ownersOf(*slot), 30));
      const std::string kind = slot->variables().empty() ? "" : fmt::format("{}, ", kindNameOf(*slot));
      text(kRowRight - 10, y_ + 22, kAtRight, fmt::format("{}, {}{} B", wordsFor(slot->role), kind, slot->size));
      y_ += kHeadlineHeight;
      for (const std::string& line : lines) {
        text(kRowLeft + 10, y_ + 6, kSmall, line);
        y_ += kLineHeight;
      }
    }
  }

  // Its stretch of a bar in which every byte is equally tall, and a ribbon from there that widens into its row.
  void addShapes(const inspect::SlotReport& slot, int rowHeight) {
    const double low = bottom_ - perByte_ * static_cast<double>(slot.offset);
    const double high = low - perByte_ * slot.size;
    body_ += fmt::format(R"(<path d="M{0} {1:.1f}L{2} {3}H{4}V{5}H{2}L{0} {6:.1f}Z" fill="{7}" fill-opacity="0.18")"
                         R"( stroke="#fff" stroke-width="2"/>)"
                         "\n"
                         R"(<rect x="{8}" y="{1:.1f}" width="{9}" height="{10:.1f}" fill="{7}" stroke="#111"/>)"
                         "\n",
                         kBarRight, high, kRowLeft, y_, kRowRight, y_ + rowHeight, low, colourOf(slot.role), kMargin,
                         kBarRight - kMargin, low - high);
  }

  void addRule(std::string_view words) {
    text(kRowLeft + 10, y_ + 19, kSmall, words);
    y_ += kRuleHeight;
  }

  std::string body_;
  int y_ = kMargin;
  int bottom_ = 0;
  double perByte_ = 0;
};

}  // namespace

std::string frameSvg(std::span<const inspect::FunctionReport> functions) {
  Drawing drawing;
  for (const inspect::FunctionReport& function : functions) drawing.add(function);
  return drawing.finish(functions.size() == 1 ? "The stack frame of " + functions[0].name : "Stack frames");
}

}  // namespace spillway::render
