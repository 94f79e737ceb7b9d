#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <imgui_internal.h>

#include "web/ui/tabs.h"

namespace spillway::web {

/// Cuts an area in two, with a handle between the parts that can be dragged. A double click puts it back.
class Splitter {
 public:
  /// `share` is the first part's, along `axis`.
  Splitter(const char* name, ImGuiAxis axis, float share) : name_(name), axis_(axis), initial_(share), share_(share) {}

  /// Another share to start from. One that the user has dragged stays.
  void propose(float share);
  std::pair<ImRect, ImRect> split(const ImRect& area);

 private:
  void drag(const ImRect& area, const ImRect& handle);

  const char* name_;
  ImGuiAxis axis_;
  float initial_;
  float share_;
};

/// A titled card. While it lives, drawing goes into it and is clipped to it.
class Panel {
 public:
  Panel(const char* name, std::string_view title, const ImRect& area);
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

  /// In place of a title. Returns the one that is to be open, which a click may have changed.
  size_t drawTabs(std::span<const Tab> tabs, size_t open);

  /// A few words at the right of the header, if there is room.
  void remark(std::string_view words, ImU32 colour) const;
  /// Names, in code, what the panel is showing, and remarks on it.
  void caption(std::string_view code, std::string_view words) const;

  static float headerHeight();
  const ImRect& area() const { return area_; }
  /// The room beside the title.
  const ImRect& header() const { return header_; }
  const ImRect& body() const { return body_; }

  /// Takes room for a control off the right of the header, and puts ImGui's cursor there.
  void placeInHeader(float width);

  /// Fills the body with a few words on why there is nothing else.
  void explainEmptiness(std::string_view reason) const;

 private:
  ImRect area_;
  ImRect header_;
  ImRect body_;
};

/// Takes a strip off the bottom of a card's body, and paints its ground.
ImRect takeFooter(ImRect& body, float height);

/// Rows from `first` up to `end`.
struct RowRange {
  size_t first;
  size_t end;
};

/// An area that scrolls over content of a known size. While it lives, drawing goes into it.
class ScrollArea {
 public:
  /// `reveal`, in the content's coordinates, is scrolled into view.
  ScrollArea(const char* name, const ImRect& area, ImVec2 contentSize, const std::optional<ImRect>& reveal = {});
  ScrollArea(const ScrollArea&) = delete;
  ScrollArea& operator=(const ScrollArea&) = delete;
  ~ScrollArea();

  /// Where the content's top left corner is on the screen.
  ImVec2 origin() const { return origin_; }
  /// What can be seen, without the scroll bars.
  const ImRect& view() const { return view_; }
  RowRange visibleRows(float top, float rowHeight, size_t rowCount) const;
  /// Follows content that has moved down by `distance`.
  void shift(float distance);
  /// Scrolls sideways at once, as little as it takes for a stretch of the content to be in view.
  void revealColumns(float left, float right);

  bool isPointedAt(const ImRect& area) const;
  bool isClicked(const ImRect& area) const;

 private:
  ImVec2 origin_;
  ImRect view_;
};

/// An area that scrolls over whatever is put into ImGui's flow while it lives.
class FlowArea {
 public:
  FlowArea(const char* name, const ImRect& area);
  FlowArea(const FlowArea&) = delete;
  FlowArea& operator=(const FlowArea&) = delete;
  ~FlowArea();

  /// What it would need to show all that has been put into it, without scrolling.
  float contentHeight() const;

 private:
  const ImGuiWindow* window_ = nullptr;
};

/// Scrolls by whole rows. ImGui's own scrolling counts pixels in a float, which cannot tell millions of rows apart.
class RowScroller {
 public:
  uint64_t first() const { return static_cast<uint64_t>(first_); }
  void scrollTo(uint64_t row) { first_ = static_cast<ImS64>(row); }
  /// Brings a row to the middle, unless it is in view. The first rows are best seen from the very top.
  void reveal(uint64_t row, uint64_t rowsInView);

  /// Takes the wheel, draws the bar if one is needed, and returns what is left of `area`. The names are landmarks.
  ImRect update(const std::string& name, const std::string& barName, const ImRect& area, uint64_t rowsInView,
                uint64_t rowCount);

 private:
  ImS64 first_ = 0;
  float partOfRow_ = 0;  // a touchpad moves by less than a row at a time
};

/// Dims what is drawn while it lives.
class Dimmed {
 public:
  explicit Dimmed(bool dimmed) { ImGui::PushStyleVar(ImGuiStyleVar_Alpha, dimmed ? 0.42f : ImGui::GetStyle().Alpha); }
  Dimmed(const Dimmed&) = delete;
  Dimmed& operator=(const Dimmed&) = delete;
  ~Dimmed() { ImGui::PopStyleVar(); }
};

}  // namespace spillway::web
