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

constexpr int kMargin = 20;
constexpr int kBarRight = 44;
constexpr int kRowLeft = 76;
constexpr int kPadding = 10;
constexpr int kTextLeft = kRowLeft + kPadding;
constexpr int kGap = 24;
constexpr int kHeadlineHeight = 36;
constexpr int kOwnersHeight = 24;
constexpr int kLineHeight = 18;
constexpr int kRuleHeight = 28;

struct Lettering {
  std::string_view attributes;  // since slide programs ignore style sheets
  int size;
  bool isMonospaced = false;

  /// SVG neither wraps nor measures text, and the viewer chooses the font. So this errs on the wide side.
  int widthOf(std::string_view text) const {
    size_t hundredths = 0;
    while (!text.empty()) {
      const Character character = firstCharacter(text);
      hundredths += cellsOf(character.code) * (isMonospaced ? 61 : breadthOf(character.code));
      text.remove_prefix(character.length);
    }
    return static_cast<int>(hundredths * static_cast<size_t>(size) / 100);
  }

  static size_t breadthOf(char32_t code) {
    const auto isAmong = [&](std::u32string_view letters) { return letters.find(code) != std::u32string_view::npos; };
    if (isAmong(U" ijlft.,:;'()")) return 36;
    if (isAmong(U"mwMW@%")) return 100;
    return (code >= 'A' && code <= 'Z') || code > 0x7f ? 80 : 62;
  }
};

constexpr Lettering kTitle = {R"(font-weight="bold")", 24};
constexpr Lettering kCode = {R"(font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace")", 18, true};
constexpr Lettering kSmall = {R"(fill="#444")", 14};
constexpr Lettering kSum = {R"(fill="#111")", 15};
constexpr Lettering kAtRight = {R"(text-anchor="end")", 16};

// Okabe and Ito's palette, which people with any common colour blindness can tell apart. Each row names its role too.
std::string_view colourOf(SlotRole role) {
  using enum SlotRole;
  if (role == ReturnAddress) return "#cc79a7";
  if (role == SavedRegister) return "#0072b2";
  if (role == Spill || role == Local) return "#e69f00";
  if (isForArray(role)) return "#009e73";
  if (role == Lock || role == Rescue) return "#d55e00";
  return role == Padding ? "#999999" : "#56b4e9";
}

/// Broken at spaces. A word that is too wide gets a line to itself.
void addWrapped(std::vector<std::string>& lines, std::string_view text, const Lettering& lettering, int width) {
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find(' ', start), text.size());
    const std::string word(text.substr(start, end - start));
    if (start == 0 || lettering.widthOf(lines.back() + ' ' + word) > width) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
}

/// What is drawn of one slot.
struct FigureRow {
  const inspect::SlotReport* slot;
  std::string address;
  std::string measure;
  std::vector<std::string> owners = {};
  std::vector<std::string> reasons = {};

  int height() const {
    const int furtherOwners = std::max(static_cast<int>(owners.size()) - 1, 0);
    return kHeadlineHeight + kOwnersHeight * furtherOwners + kLineHeight * static_cast<int>(reasons.size());
  }
};

/// What is drawn of one function. The rows go from the highest address down.
struct FrameFigure {
  std::string title;
  std::string size;
  std::vector<FigureRow> incoming = {};
  std::vector<FigureRow> own = {};
  std::vector<std::string> sum = {};
};

/// Chooses the words, and a width that has room for them all.
class FigurePlan {
 public:
  FigurePlan(std::span<const inspect::FunctionReport> functions, FrameStyle style)
      : style_(style), usualWidth_(style.isCompact ? 480 : 880), width_(usualWidth_) {
    for (const inspect::FunctionReport& function : functions) figures_.push_back(figureOf(function));
    for (const FrameFigure& figure : figures_) makeRoomFor(figure);
  }

  const std::vector<FrameFigure>& figures() const { return figures_; }
  int width() const { return width_; }
  int ownersLeft() const { return ownersLeft_; }

 private:
  FrameFigure figureOf(const inspect::FunctionReport& function) {
    const inspect::FrameReport& frame = function.frame;
    FrameFigure figure = {"Frame of " + function.name, counted(frame.totalFrameSize, "byte")};
    figure.incoming = rowsOf(frame.incoming);
    figure.own = rowsOf(frame.slots);
    if (!style_.isCompact && !style_.isBlank) addWrapped(figure.sum, sumOf(frame), kSum, usualWidth_ - 2 * kMargin);
    return figure;
  }

  std::vector<FigureRow> rowsOf(const std::vector<inspect::SlotReport>& slots) {
    std::vector<FigureRow> rows;
    for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) {
      rows.push_back(rowOf(*slot));
      ownersLeft_ = std::max(ownersLeft_, kTextLeft + kCode.widthOf(rows.back().address) + kGap);
    }
    return rows;
  }

  FigureRow rowOf(const inspect::SlotReport& slot) const {
    FigureRow row = {&slot, textOf(slot.address), fmt::format("{} B", slot.size)};
    if (style_.isBlank) return row;
    const bool showsKind = !style_.isCompact && !slot.variables().empty();
    const std::string kind = showsKind ? fmt::format("{}, ", kindNameOf(slot)) : "";
    row.measure = fmt::format("{}, {}{}", wordsFor(slot.role), kind, row.measure);
    addWrapped(row.owners, ownersOf(slot), kCode, usualWidth_ * 2 / 5);
    if (style_.isCompact) return row;
    for (const std::string& reason : reasonsFor(slot))
      addWrapped(row.reasons, reason, kSmall, usualWidth_ - kTextLeft - kPadding - kMargin);
    return row;
  }

  void makeRoomFor(const FrameFigure& figure) {
    // Bold letters are wider.
    reach(kMargin + kTitle.widthOf(figure.title) * 9 / 8 + kGap + kAtRight.widthOf(figure.size));
    for (const std::string& line : figure.sum) reach(kMargin + kSum.widthOf(line));
    for (const FigureRow& row : figure.incoming) makeRoomFor(row);
    for (const FigureRow& row : figure.own) makeRoomFor(row);
  }

  void makeRoomFor(const FigureRow& row) {
    const int rest = kGap + kAtRight.widthOf(row.measure) + kPadding;
    for (const std::string& line : row.owners) reach(ownersLeft_ + kCode.widthOf(line) + rest);
    for (const std::string& line : row.reasons) reach(kTextLeft + kSmall.widthOf(line) + kPadding);
  }

  void reach(int right) { width_ = std::max(width_, right + kMargin); }

  FrameStyle style_;
  int usualWidth_;
  int width_;
  int ownersLeft_ = 0;
  std::vector<FrameFigure> figures_;
};

class Drawing {
 public:
  Drawing(const FigurePlan& plan, bool isBlank) : plan_(plan), right_(plan.width() - kMargin), isBlank_(isBlank) {
    for (const FrameFigure& figure : plan.figures()) add(figure);
  }

  std::string finish(std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img")"
        R"( font-family="Helvetica, Arial, sans-serif" fill="#111">)"
        "\n<title>{2}</title>\n"
        R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
        "\n{3}</svg>\n",
        plan_.width(), y_, escapedForMarkup(title), body_);
  }

 private:
  void add(const FrameFigure& figure) {
    text(kMargin, y_ + 22, kTitle, figure.title);
    text(right_, y_ + 22, kAtRight, figure.size);
    y_ += 38;
    scaleBarTo(figure);
    for (const FigureRow& row : figure.incoming) addRow(row);
    if (!figure.incoming.empty()) addRule("↑ the caller's frame");
    for (const FigureRow& row : figure.own) addRow(row);
    addRule("↑ rsp points here");
    for (const std::string& line : figure.sum) {
      text(kMargin, y_ + 16, kSum, line);
      y_ += 24;
    }
    y_ += kMargin;
  }

  void scaleBarTo(const FrameFigure& figure) {
    int height = figure.incoming.empty() ? 0 : kRuleHeight;
    for (const FigureRow& row : figure.incoming) height += row.height();
    for (const FigureRow& row : figure.own) height += row.height();
    const inspect::SlotReport& highest = *(figure.incoming.empty() ? figure.own : figure.incoming).front().slot;
    bottom_ = y_ + height;
    perByte_ = height / static_cast<double>(highest.offset + highest.size);
  }

  void text(int x, int y, const Lettering& lettering, std::string_view words) {
    body_ += fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\" {}>{}</text>\n", x, y, lettering.size,
                         lettering.attributes, escapedForMarkup(words));
  }

  void addRow(const FigureRow& row) {
    addShapes(*row.slot, row.height());
    int baseline = y_ + 24;
    text(kTextLeft, baseline, kCode, row.address);
    text(right_ - kPadding, baseline, kAtRight, row.measure);
    if (isBlank_) addLineToWriteOn(baseline + 4);
    for (const std::string& line : row.owners) {
      text(plan_.ownersLeft(), baseline, kCode, line);
      baseline += kOwnersHeight;
    }
    y_ += row.height();
    baseline = y_ + 8 - kLineHeight * static_cast<int>(row.reasons.size());
    for (const std::string& line : row.reasons) {
      text(kTextLeft, baseline, kSmall, line);
      baseline += kLineHeight;
    }
  }

  void addLineToWriteOn(int y) {
    constexpr int kRoomForSize = 90;
    body_ += fmt::format("<path d=\"M{} {}H{}\" stroke=\"#666\"/>\n", plan_.ownersLeft(), y, right_ - kRoomForSize);
  }

  // Its stretch of a bar in which every byte is equally tall, and a ribbon from there that widens into its row.
  void addShapes(const inspect::SlotReport& slot, int rowHeight) {
    const double low = bottom_ - perByte_ * static_cast<double>(slot.offset);
    const double high = low - perByte_ * slot.size;
    // A colour would give the role away.
    const std::string_view colour = isBlank_ ? "#bbbbbb" : colourOf(slot.role);
    body_ += fmt::format(R"(<path d="M{0} {1:.1f}L{2} {3}H{4}V{5}H{2}L{0} {6:.1f}Z" fill="{7}" fill-opacity="0.18")"
                         R"( stroke="#fff" stroke-width="2"/>)"
                         "\n"
                         R"(<rect x="{8}" y="{1:.1f}" width="{9}" height="{10:.1f}" fill="{7}" stroke="#111"/>)"
                         "\n",
                         kBarRight, high, kRowLeft, y_, right_, y_ + rowHeight, low, colour, kMargin,
                         kBarRight - kMargin, low - high);
  }

  void addRule(std::string_view words) {
    text(kTextLeft, y_ + 19, kSmall, words);
    y_ += kRuleHeight;
  }

  const FigurePlan& plan_;
  int right_;
  bool isBlank_;
  std::string body_;
  int y_ = kMargin;
  int bottom_ = 0;
  double perByte_ = 0;
};

}  // namespace

std::string frameSvg(std::span<const inspect::FunctionReport> functions, FrameStyle style) {
  const FigurePlan plan(functions, style);
  return Drawing(plan, style.isBlank)
      .finish(functions.size() == 1 ? "The stack frame of " + functions[0].name : "Stack frames");
}

}  // namespace spillway::render
