#include "web/ui/focus.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "web/ui/landmarks.h"
#include "web/ui/neighbour.h"
#include "web/ui/theme.h"

namespace spillway::web::focus {
namespace {

struct Stop {
  ImGuiID id = 0;
  Kind kind = Kind::Pane;
  ImRect box;
  const ImGuiWindow* menu = nullptr;
};

struct State {
  std::vector<Stop> stops;    // of the last frame until beginFrame is done, and then of this one
  Stop current;               // none, unless the keyboard put the focus there
  Stop holder;                // the pane or field that has the keys otherwise
  std::vector<Stop> openers;  // where the focus was before each open menu
  ImRect ring;
  size_t place = 0;  // of `current` among the stops
  ImGuiKey key = ImGuiKey_None;
  bool hasMoved = false;
  bool followsEscape = false;
  bool wantsFirst = false;
  bool hasDeparted = false;
} state;

bool isControl(const Stop& stop) { return stop.kind == Kind::Control || stop.kind == Kind::Area; }

const ImGuiWindow* openMenu() {
  const ImVector<ImGuiPopupData>& menus = ImGui::GetCurrentContext()->OpenPopupStack;
  return menus.empty() ? nullptr : menus.back().Window;
}

void moveTo(const Stop& stop) {
  state.current = stop;
  state.hasMoved = true;
}

std::vector<Stop>::const_iterator find(ImGuiID id) {
  return std::find_if(state.stops.cbegin(), state.stops.cend(), [id](const Stop& stop) { return stop.id == id; });
}

// A menu takes the focus from the control that opened it, and gives it back.
void followMenus() {
  const auto depth = static_cast<size_t>(ImGui::GetCurrentContext()->OpenPopupStack.size());
  if (depth < state.openers.size()) state.current = state.openers[depth];
  state.openers.resize(depth, state.current);
  std::erase_if(state.stops, [](const Stop& stop) { return stop.menu != openMenu(); });
  const bool isLeftBehind = state.current.id != 0 && depth > 0 && find(state.current.id) == state.stops.end();
  if ((std::exchange(state.wantsFirst, false) || isLeftBehind) && !state.stops.empty()) moveTo(state.stops.front());
}

void moveByTab() {
  consume(ImGuiKey_Tab);
  const auto count = static_cast<ptrdiff_t>(state.stops.size());
  if (count == 0) return;
  const bool isBackwards = ImGui::GetIO().KeyShift;
  const ptrdiff_t from = find(state.current.id != 0 ? state.current.id : state.holder.id) - state.stops.cbegin();
  const ptrdiff_t to = isBackwards ? from - 1 : from == count ? 0 : from + 1;
  if (openMenu() || (0 <= to && to < count)) return moveTo(state.stops[(to + count) % count]);
  release();
  state.hasDeparted = true;
}

void moveByArrow() {
  const auto from = find(state.current.id);
  if (from == state.stops.end()) return moveTo(state.stops.front());
  std::vector<ImRect> boxes(state.stops.size());
  std::transform(state.stops.begin(), state.stops.end(), boxes.begin(), [](const Stop& stop) { return stop.box; });
  if (const auto next = neighbourOf(from->box.GetCenter(), arrow(), boxes)) moveTo(state.stops[*next]);
}

ImGuiKey takeControlKey() {
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  if (typed.size() == 1 && typed[0] == ' ') {
    typed.clear();
    return ImGuiKey_Enter;
  }
  if ((ImGui::GetIO().KeyMods & ~ImGuiMod_Shift) != 0) return ImGuiKey_None;
  for (const ImGuiKey key : {ImGuiKey_Enter, ImGuiKey_LeftArrow, ImGuiKey_RightArrow, ImGuiKey_UpArrow,
                             ImGuiKey_DownArrow, ImGuiKey_PageUp, ImGuiKey_PageDown, ImGuiKey_Home, ImGuiKey_End}) {
    if (!ImGui::IsKeyPressed(key)) continue;
    consume(key);
    return key;
  }
  return ImGuiKey_None;
}

bool isAnythingTyped() {
  const ImVector<ImGuiInputEvent>& events = ImGui::GetCurrentContext()->InputEventsTrail;
  return std::any_of(events.begin(), events.end(), [](const ImGuiInputEvent& event) {
    const bool isKey = event.Type == ImGuiInputEventType_Key && event.Key.Down && ImGui::IsNamedKey(event.Key.Key);
    return isKey || event.Type == ImGuiInputEventType_Text;
  });
}

void takeKeys() {
  if (!isAnythingTyped()) return;
  const bool isEscape = ImGui::IsKeyPressed(ImGuiKey_Escape);
  const bool followsEscape = std::exchange(state.followsEscape, isEscape);
  const bool isEditing = state.holder.kind == Kind::Editor && state.current.id == 0 && !followsEscape && !openMenu();
  if (ImGui::IsKeyPressed(ImGuiKey_Tab) && !isEditing) return moveByTab();

  const bool isInMenu = openMenu() != nullptr;
  if (!isInMenu && (isEscape || !isOnControl())) {
    state.current = {};
    return;
  }
  state.key = takeControlKey();
  if (isInMenu && !state.stops.empty() && ImLengthSqr(arrow()) != 0) moveByArrow();
}

bool isWithinPane(const ImRect& box) {
  return std::any_of(state.stops.begin(), state.stops.end(), [&](const Stop& stop) {
    return (stop.kind == Kind::Pane || stop.kind == Kind::Editor) && stop.box.Contains(box);
  });
}

}  // namespace

void beginFrame() {
  state.key = ImGuiKey_None;
  state.hasMoved = false;
  state.ring = {};
  // The arrow keys explore a panel with a pen, so to speak, and its clicks leave the focus where it is.
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::GetIO().MouseSource != ImGuiMouseSource_Pen) release();
  followMenus();
  takeKeys();
  state.stops.clear();
  state.holder = {};
}

void endFrame() {
  // A button may give way to what it reveals. Whatever has taken its place in the order then takes the focus.
  const bool isGone = state.current.id != 0 && state.openers.empty() && find(state.current.id) == state.stops.end();
  if (isGone && !state.stops.empty()) state.current = state.stops[std::min(state.place, state.stops.size() - 1)];
  if (state.ring.GetArea() <= 0) return;
  ImGui::GetForegroundDrawList()->AddRect(state.ring.Min, state.ring.Max, palette().text, px(5), 0, px(2));
}

bool stop(std::string_view name, const ImRect& box, Kind kind) {
  if (kind == Kind::Area && isWithinPane(box)) return false;
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  const ImGuiWindow* menu = (window->RootWindow->Flags & ImGuiWindowFlags_Popup) != 0 ? window->RootWindow : nullptr;
  const ImGuiID id = window->GetID(name.data(), name.data() + name.size());
  state.stops.push_back({id, kind, box, menu});
  if (id != state.current.id || menu != openMenu()) return false;

  const bool mayScroll = kind != Kind::Area && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0;
  if (state.hasMoved && mayScroll) ImGui::ScrollToRect(window, box);
  state.place = state.stops.size() - 1;
  state.ring = box;
  state.ring.ClipWithFull(window->ClipRect);
  landmarks::add("focus:" + std::string(name), box);
  return true;
}

void putEditorLast() {
  const auto editor =
      std::find_if(state.stops.begin(), state.stops.end(), [](const Stop& each) { return each.kind == Kind::Editor; });
  if (editor != state.stops.end()) std::rotate(editor, editor + 1, state.stops.end());
}

void noteLastHasKeys() { state.holder = state.stops.back(); }

bool isFieldHoldingKeys() { return state.holder.kind == Kind::Field; }

bool hasMoved() { return state.hasMoved; }

ImGuiKey key() { return state.key; }

ImVec2 arrow() {
  const auto is = [](ImGuiKey wanted) { return state.key == wanted ? 1.0f : 0.0f; };
  return {is(ImGuiKey_RightArrow) - is(ImGuiKey_LeftArrow), is(ImGuiKey_DownArrow) - is(ImGuiKey_UpArrow)};
}

bool isOnControl() { return isControl(state.current); }

void release() {
  state.current = {};
  state.followsEscape = false;
  std::fill(state.openers.begin(), state.openers.end(), Stop{});
}

void moveToFirst() { state.wantsFirst = true; }

bool takeDeparture() { return std::exchange(state.hasDeparted, false); }

void consume(ImGuiKey key) { ImGui::SetKeyOwner(key, ImHashStr("focus"), ImGuiInputFlags_LockThisFrame); }

}  // namespace spillway::web::focus
