#include "web/app/cards.h"

#include <optional>
#include <vector>

#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/tabs.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The source and the listing are each one stop for Tab.
void offerKeys(Keys& keys, const Card& card, const ImRect& area) {
  if (card.place == Place::Source) {
    if (focus::stop(card.landmark, area, focus::Kind::Editor)) keys.giveTo(KeyHolder::Source);
    if (keys.areAtSource()) focus::noteLastHasKeys();
  } else if (card.place == Place::Code) {
    if (focus::stop(card.landmark, area, focus::Kind::Pane)) keys.giveTo(KeyHolder::Listing);
    if (keys.areWith(KeyHolder::Listing)) focus::noteLastHasKeys();
  }
}

void drawPanelTabs(Panels& panels, Place card, const std::vector<const Panels::Entry*>& entries, Panel& panel) {
  std::vector<Tab> tabs;
  size_t open = 0;
  for (const Panels::Entry* entry : entries) {
    if (panels.isOpen(entry->row().name)) open = tabs.size();
    tabs.push_back({entry->title(), entry->row().purpose, !entry->hasTab()});
  }
  const size_t chosen = panel.drawTabs(tabs, open);
  if (chosen != open) panels.open(entries[chosen]->row().name);
  if (card != Place::Details) return;
  if (const std::optional<ImRect> more = landmarks::find(nameOfMore(tabs.front()))) landmarks::add("tab:more", *more);
}

void drawAloneButton(Workspace& workspace, Panel& panel) {
  const bool isAlone = workspace.panels().areDetailsAlone();
  panel.placeInHeader(px(26));
  if (iconButton("alone", "", isAlone ? draw::Icon::ChevronDown : draw::Icon::ChevronUp)) {
    workspace.panels().showDetailsAlone(!isAlone);
    workspace.keys().giveTo(KeyHolder::Listing);
  }
  itemTooltip(isAlone ? "Show the other panels again" : "Give this panel the whole page");
}

void drawEnlargeButtons(Workspace& workspace, Panel& panel) {
  Panels& panels = workspace.panels();
  if (panels.areDetailsAlone()) return drawAloneButton(workspace, panel);
  const bool isLarge = panels.areDetailsLarge();
  panel.placeInHeader(px(26));
  if (iconButton("enlarge", "", isLarge ? draw::Icon::ChevronDown : draw::Icon::ChevronUp))
    panels.enlargeDetails(!isLarge);
  itemTooltip(isLarge ? "Give the room back to the listing" : "Make this panel taller");
  if (isLarge) drawAloneButton(workspace, panel);
}

void drawFoldButton(Arrangement& arrangement, Panel& panel) {
  const bool isFolded = arrangement.isLessonFolded();
  panel.placeInHeader(px(26));
  if (iconButton("lesson:fold", "", isFolded ? draw::Icon::ChevronDown : draw::Icon::ChevronUp))
    arrangement.foldLesson(!isFolded);
  itemTooltip(isFolded ? "Show the lesson" : "Give the room to the source");
}

}  // namespace

void drawCards(Workspace& workspace, const Views& views, Arrangement& arrangement) {
  Panels& panels = workspace.panels();
  for (const Card& card : kCards) {
    if (!arrangement.shows(card.place)) continue;
    offerKeys(workspace.keys(), card, arrangement[card.place]);
    const std::vector<const Panels::Entry*> entries = panels.at(card.place);
    Panel panel(card.landmark, entries.size() == 1 ? entries.front()->title() : "", arrangement[card.place]);
    if (entries.size() > 1) drawPanelTabs(panels, card.place, entries, panel);
    if (card.place == Place::Details && arrangement.showsAll()) drawEnlargeButtons(workspace, panel);
    if (card.place == Place::Lesson && arrangement.showsAll()) drawFoldButton(arrangement, panel);
    views.panel(*panels.openAt(card.place)).draw(workspace, panel);
  }
}

}  // namespace spillway::web
