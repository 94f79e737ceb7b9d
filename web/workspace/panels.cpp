#include "web/workspace/panels.h"

#include <algorithm>
#include <tuple>

namespace spillway::web {

void Panels::install(std::span<const FeatureRow> table, Workspace& workspace) {
  entries_.reserve(table.size());
  for (const FeatureRow& row : table) entries_.push_back(Entry(row, workspace));
}

void Panels::awardTabs() {
  for (Entry& entry : entries_) {
    if (!entry.hasTab() && entry.feature().hasSomethingToSay()) awardTab(entry);
  }
}

void Panels::awardTab(Entry& entry) {
  if (!entry.hasTab()) entry.earnedTabAt_ = ++tabsEarned_;
}

void Panels::withdrawTabs() {
  for (Entry& entry : entries_) {
    if (!entry.isChosen_) entry.earnedTabAt_ = 0;
  }
}

std::vector<const Panels::Entry*> Panels::at(Place place) const {
  std::vector<const Entry*> found;
  for (const Entry& entry : entries_) {
    if (entry.row().place == place && entry.isPresent()) found.push_back(&entry);
  }
  const auto rankOf = [](const Entry* entry) { return std::tuple(!entry->hasTab(), entry->earnedTabAt_, entry); };
  std::sort(found.begin(), found.end(), [&](const Entry* a, const Entry* b) { return rankOf(a) < rankOf(b); });
  return found;
}

const Panels::Entry* Panels::openAt(Place card) const {
  for (const Entry& entry : entries_) {
    if (entry.row().place == card && entry.isChosen_ && entry.isPresent()) return &entry;
  }
  return firstAt(card);
}

bool Panels::isOpen(std::string_view name) const {
  for (const Entry& entry : entries_) {
    if (entry.row().name == name) return openAt(entry.row().place) == &entry;
  }
  return false;
}

bool Panels::isAtRest(Place card) const { return openAt(card) == firstAt(card); }

void Panels::open(std::string_view name) {
  Entry* entry = named(name);
  if (entry == nullptr) return;
  if (entry->row().needsRoom && !isOpen(name)) areDetailsLarge_ = true;
  putToRest(entry->row().place);
  entry->isChosen_ = true;
  awardTab(*entry);
}

void Panels::suggest(std::string_view name) {
  const Entry* entry = named(name);
  if (entry != nullptr && isAtRest(entry->row().place)) open(name);
}

void Panels::reveal(std::string_view name) {
  open(name);
  if (const Entry* entry = named(name)) cardToReveal_ = entry->row().place;
}

void Panels::close(std::string_view name) {
  if (Entry* entry = named(name)) entry->isChosen_ = false;
}

void Panels::putToRest(Place card) {
  for (Entry& entry : entries_) {
    if (entry.row().place == card) entry.isChosen_ = false;
  }
}

Panels::Entry* Panels::named(std::string_view name) {
  for (Entry& entry : entries_) {
    if (entry.row().name == name) return &entry;
  }
  return nullptr;
}

const Panels::Entry* Panels::firstAt(Place place) const {
  for (const Entry& entry : entries_) {
    if (entry.row().place == place && entry.isPresent()) return &entry;
  }
  return nullptr;
}

}  // namespace spillway::web
