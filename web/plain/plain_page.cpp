#include "web/plain/plain_page.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "web/document/dialects.h"
#include "web/document/test_summary.h"
#include "web/sheet/sheet_json.h"

namespace spillway::web {
namespace {

std::string_view regionOf(Place place) {
  switch (place) {
    case Place::Menus:
    case Place::Options:
    case Place::Actions:
      return "bar";
    case Place::Lesson:
    case Place::Source:
    case Place::Results:
      return "left";
    case Place::Code:
    case Place::Frame:
    case Place::Details:
      return "right";
    case Place::Welcome:
      return "top";
    case Place::Help:
      return "aside";
    case Place::Notices:
    case Place::Timeline:
      return "foot";
  }
  return "";
}

std::string slotOf(Place card) { return std::to_string(static_cast<int>(card)); }

Tone toneOfSummary(TestSummary::Is summary) {
  if (summary == TestSummary::Is::Passed) return Tone::Good;
  return summary == TestSummary::Is::Errors || summary == TestSummary::Is::Failed ? Tone::Bad : Tone::Quiet;
}

void writeTabs(JsonWriter& json, const Panels& panels, Place card) {
  json.key("tabs").objects(panels.at(card), [&](const Panels::Entry* entry) {
    json.member("name", entry->row().name);
    json.member("title", entry->title());
    json.member("purpose", entry->row().purpose);
    json.member("isSpare", !entry->hasTab());
  });
}

}  // namespace

PlainPage::PlainPage(Workspace& workspace)
    : workspace_(workspace),
      bookmarks_(workspace.panels().all().size()),
      seenCaretReveals_(workspace.attention().caretReveals()) {}

std::string PlainPage::json() {
  workspace_.run().announceArrival();
  const Panels& panels = workspace_.panels();
  JsonWriter json;
  json.array([&] {
    for (const Panels::Entry& entry : panels.all()) {
      const Place place = entry.row().place;
      if (isCard(place) ? panels.openAt(place) == &entry : entry.isPresent()) writeSection(json, entry);
    }
    writeSummary(json);
  });
  return json.take();
}

void PlainPage::press(std::string_view feature, const Press& press) {
  for (const Panels::Entry& entry : workspace_.panels().all()) {
    if (entry.row().name != feature || !entry.isPresent()) continue;
    Sheet sheet(bookmarksOf(entry), press);
    entry.feature().describe(sheet);
  }
}

void PlainPage::edit(std::string_view text, bool isTyping) {
  workspace_.keys().giveTo(KeyHolder::Source);
  Document& document = workspace_.document();
  if (isTyping) return document.editor().amend(text, Edit::Kind::Typing);
  document.editor().amend(readableText(text, document.language()));
}

void PlainPage::undo(bool isRedo) {
  Project& project = workspace_.document().project();
  isRedo ? project.redo() : project.undo();
}

void PlainPage::select(Selection selection) {
  Editor& editor = workspace_.document().editor();
  // To select again would end the run of typing.
  if (selection == editor.selection()) return;
  editor.select({std::min(selection.anchor, editor.text().size()), std::min(selection.caret, editor.text().size())});
  workspace_.keys().giveTo(KeyHolder::Source);
  workspace_.attendToCaret();
}

bool PlainPage::takeCallToEditor() {
  const uint64_t reveals = workspace_.attention().caretReveals();
  return std::exchange(seenCaretReveals_, reveals) != reveals;
}

std::string PlainPage::takeSlotToReveal() {
  const std::optional<Place> card = workspace_.panels().takeCardToReveal();
  return card ? slotOf(*card) : "";
}

Bookmarks& PlainPage::bookmarksOf(const Panels::Entry& entry) {
  return bookmarks_[static_cast<size_t>(&entry - workspace_.panels().all().data())];
}

void PlainPage::writeSection(JsonWriter& json, const Panels::Entry& entry) {
  const FeatureRow& row = entry.row();
  Sheet sheet(bookmarksOf(entry));
  entry.feature().describe(sheet);
  json.object([&] {
    json.member("name", row.name);
    json.member("title", entry.title());
    json.member("region", regionOf(row.place));
    json.member("slot", isCard(row.place) ? slotOf(row.place) : std::string(row.name));
    if (isCard(row.place)) writeTabs(json, workspace_.panels(), row.place);
    writePart(json.key("sheet"), sheet.whole());
  });
}

// It is in the bar, so that a verdict is heard whichever tab is open.
void PlainPage::writeSummary(JsonWriter& json) {
  const Document& document = workspace_.document();
  const TestSummary summary = summaryOf(document);
  Bookmarks none;
  Sheet sheet(none);
  const bool isBusy = document.isBehind() || summary.is == TestSummary::Is::Running;
  sheet.status(summary.text, {.name = "summary", .tone = toneOfSummary(summary.is), .isBusy = isBusy});
  json.object([&] {
    for (const std::string_view key : {"name", "title", "slot"}) json.member(key, "summary");
    json.member("region", "bar");
    writePart(json.key("sheet"), sheet.whole());
  });
}

}  // namespace spillway::web
