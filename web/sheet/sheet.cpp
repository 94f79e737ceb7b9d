#include "web/sheet/sheet.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"

namespace spillway::web {

Bookmarks::Mark& Bookmarks::operator[](std::string_view id) {
  for (Mark& mark : marks_) {
    if (mark.id == id) return mark;
  }
  return marks_.emplace_back(Mark{std::string(id)});
}

bool Bookmarks::isFlipped(std::string_view id) const {
  return std::any_of(marks_.begin(), marks_.end(), [&](const Mark& mark) { return mark.isFlipped && mark.id == id; });
}

Sheet::Within::Within(Sheet& sheet, Part& part, bool isOpen) : sheet_(sheet), isOpen_(isOpen) {
  sheet.open_.push_back(&part);
}

Sheet::Sheet(Bookmarks& bookmarks, std::optional<Press> press) : bookmarks_(bookmarks), press_(std::move(press)) {}

Sheet::~Sheet() = default;

void Sheet::heading(Phrase words, const Look& look) { say(Part::Is::Heading, std::move(words), look); }
void Sheet::subheading(Phrase words, const Look& look) { say(Part::Is::Subheading, std::move(words), look); }
void Sheet::text(Phrase words, const Look& look) { say(Part::Is::Text, std::move(words), look); }
void Sheet::code(Phrase lines, const Look& look) { say(Part::Is::Code, std::move(lines), look); }
void Sheet::status(Phrase words, const Look& look) { add(Part::Is::Status, look).words = std::move(words); }

void Sheet::copyable(std::string_view purpose, std::string_view text) {
  Part& part = add(Part::Is::Copyable, Look{});
  part.words = purpose;
  part.value = text;
}

Sheet::Within Sheet::group(const Look& look) { return {*this, add(Part::Is::Group, look)}; }
Sheet::Within Sheet::line(const Look& look) { return {*this, add(Part::Is::Line, look)}; }
Sheet::Within Sheet::list(const Look& look) { return {*this, add(Part::Is::List, look)}; }

Sheet::Within Sheet::table(std::string_view caption, std::span<const Phrase> headings, const Look& look) {
  Part& part = add(Part::Is::Table, look);
  part.words = caption;
  Part& top = part.parts.emplace_back(Part::Is::Row);
  for (const Phrase& words : headings) top.parts.emplace_back(Part::Is::Text).words = words;
  return {*this, part};
}

Sheet::Within Sheet::table(std::string_view caption, std::initializer_list<Phrase> headings, const Look& look) {
  return table(caption, std::span<const Phrase>(headings.begin(), headings.size()), look);
}

Sheet::Within Sheet::row(std::initializer_list<Phrase> cells, const Look& look) {
  Part& part = add(Part::Is::Row, look);
  for (const Phrase& words : cells) part.parts.emplace_back(Part::Is::Text).words = words;
  return {*this, part};
}

Sheet::Rows Sheet::page(std::string_view id, size_t count, std::optional<size_t> followedRow) {
  if (count <= kRowsInPage) return {0, count};
  Bookmarks::Mark& mark = bookmarks_[id];
  const size_t lastPage = (count - 1) / kRowsInPage;
  if (std::exchange(mark.followedRow, followedRow) != followedRow && followedRow)
    mark.page = *followedRow / kRowsInPage;
  mark.page = std::min(mark.page, lastPage);
  const Rows rows{mark.page * kRowsInPage, std::min(count, (mark.page + 1) * kRowsInPage)};

  const Within buttons = line();
  if (button({.id = fmt::format("{}:earlier", id), .label = "Earlier rows", .isEnabled = mark.page > 0})) --mark.page;
  if (button({.id = fmt::format("{}:later", id), .label = "Later rows", .isEnabled = rows.end < count})) ++mark.page;
  text(fmt::format("Rows {} to {} of {}", rows.first + 1, rows.end, count), {.tone = Tone::Quiet});
  return rows;
}

bool Sheet::button(Command command) { return takePress(add(Part::Is::Button, std::move(command))); }

bool Sheet::toggle(Command command, bool isOn) {
  Part& part = add(Part::Is::Toggle, std::move(command));
  part.isOn = isOn;
  return takePress(part);
}

bool Sheet::item(Command command, bool isChosen) {
  Part& part = add(Part::Is::Item, std::move(command));
  part.isOn = isChosen;
  return takePress(part);
}

std::optional<size_t> Sheet::choice(Command command, std::span<const Alternative> alternatives,
                                    std::string_view current) {
  Part& part = add(Part::Is::Choice, std::move(command));
  part.value = current;
  const Within items(*this, part);
  std::optional<size_t> picked;
  for (size_t index = 0; index < alternatives.size(); ++index) {
    const auto& [value, label, detail] = alternatives[index];
    Command pick{.id = fmt::format("{}={}", part.command.id, value),
                 .label = std::string(label.empty() ? value : label),
                 .hint = std::string(detail),
                 .isEnabled = part.command.isEnabled};
    if (value == current) part.value = pick.label;
    if (item(std::move(pick), value == current)) picked = index;
  }
  return picked;
}

Sheet::Typed Sheet::field(Command command, std::string& text) {
  Part& part = add(Part::Is::Field, std::move(command));
  part.value = text;
  if (!takePress(part)) return {};
  return {.isEdited = std::exchange(text, press_->value) != press_->value, .isEntered = press_->isEntered};
}

std::optional<uint64_t> Sheet::slider(Command command, uint64_t value, uint64_t most) {
  Part& part = add(Part::Is::Slider, std::move(command));
  part.value = std::to_string(value);
  part.most = most;
  const std::optional<uint64_t> wanted = takePress(part) ? numberIn(press_->value) : std::nullopt;
  if (!wanted) return std::nullopt;
  return std::min(*wanted, most);
}

void Sheet::editor(Command command) { add(Part::Is::Editor, std::move(command)); }

Sheet::Within Sheet::menu(Command command) {
  Part& part = add(Part::Is::Menu, std::move(command));
  part.isOn = isFlipped(part);
  // A view may shut a menu before it runs the item that was picked.
  return {*this, part, part.isOn || (press_ && !isPressTaken_ && part.command.isEnabled)};
}

Sheet::Within Sheet::fold(Command command, bool startsOpen) {
  Part& part = add(Part::Is::Fold, std::move(command));
  part.isOn = isFlipped(part) != startsOpen;
  return {*this, part, part.isOn};
}

std::string_view Sheet::pressed() const { return press_ ? std::string_view(press_->id) : std::string_view(); }

Part& Sheet::add(Part::Is is, const Look& look) {
  Part& part = open_.back()->parts.emplace_back(is);
  part.command.id = look.name;
  part.tone = look.tone;
  part.isOn = look.isCurrent;
  part.isBusy = look.isBusy;
  return part;
}

Part& Sheet::add(Part::Is is, Command command) {
  Part& part = open_.back()->parts.emplace_back(is);
  part.command = std::move(command);
  return part;
}

void Sheet::say(Part::Is is, Phrase words, const Look& look) {
  if (!words.empty() || open_.back()->is == Part::Is::Row) add(is, look).words = std::move(words);
}

// Only once, since its action may bring a second command of the same id into the rest of the description.
bool Sheet::takePress(const Part& part) {
  if (!press_ || isPressTaken_ || press_->id != part.command.id || !part.command.isEnabled) return false;
  isPressTaken_ = true;
  return true;
}

bool Sheet::isFlipped(const Part& part) {
  const bool wasFlipped = bookmarks_.isFlipped(part.command.id);
  if (!takePress(part)) return wasFlipped;
  bookmarks_[part.command.id].isFlipped = !wasFlipped;
  return !wasFlipped;
}

}  // namespace spillway::web
