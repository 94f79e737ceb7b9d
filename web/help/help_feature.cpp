#include "web/help/help_feature.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/front/sir/colouring.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using Block = manual::Block;

std::string idOf(const manual::Topic& topic) { return fmt::format("topic:{}", topic.name); }

Phrase phraseOf(const manual::Piece& piece) {
  switch (piece.is) {
    case manual::Piece::Is::Code:
      return asCode(piece.text);
    case manual::Piece::Is::Strong:
      return strong(piece.text);
    case manual::Piece::Is::Link:
      return action(idOf(manual::topics()[piece.topic]), piece.text);
    case manual::Piece::Is::Text:
      break;
  }
  return piece.text;
}

Phrase phraseOf(manual::Passage passage) {
  Phrase phrase;
  for (const manual::Piece& piece : passage) phrase += phraseOf(piece);
  return phrase;
}

Tone toneOfToken(front::Role role) {
  if (role == front::Role::Comment) return Tone::Quiet;
  return role == front::Role::Keyword || role == front::Role::Operation ? Tone::Accent : Tone::Plain;
}

Phrase colouredProgram(std::string_view text) {
  Phrase program;
  for (const std::string_view line : linesOf(text)) {
    if (!program.empty()) program += "\n";
    size_t done = 0;
    for (const auto& [role, span] : sir::colourLine(line)) {
      program += toned(toneOfToken(role), line.substr(done, span.end() - done));
      done = span.end();
    }
  }
  return program;
}

/// Items or rows, which make one list or table.
using Blocks = std::span<const Block* const>;

void describeItems(Sheet& sheet, Blocks items) {
  const auto list = sheet.list();
  for (const Block* item : items) sheet.text(phraseOf(item->cells[0]));
}

void describeRows(Sheet& sheet, std::string_view caption, Blocks rows) {
  const Block* top = rows.front();
  while (top->is != Block::Is::Headings) --top;
  std::vector<Phrase> headings;
  for (const manual::Passage cell : top->cells) headings.push_back(phraseOf(cell));
  const auto table = sheet.table(caption, headings);
  for (const Block* each : rows) {
    const auto row = sheet.row();
    for (const manual::Passage cell : each->cells) sheet.text(phraseOf(cell));
  }
}

void describeContents(Sheet& sheet) {
  const std::span<const manual::Topic> topics = manual::topics();
  for (auto topic = topics.begin(); topic != topics.end();) {
    const std::string_view page = topic->page;
    sheet.heading(page);
    const auto line = sheet.line();
    for (; topic != topics.end() && topic->page == page; ++topic)
      sheet.button({idOf(*topic), std::string(topic->title)});
  }
}

std::vector<const Block*> blocksOf(const manual::Topic& topic) {
  std::vector<const Block*> blocks;
  for (const Block& block : topic.blocks) blocks.push_back(&block);
  return blocks;
}

}  // namespace

// While it is open it may be behind another tab, but then its field has lost the keys.
void HelpFeature::callUp() {
  if (isOpen_ && workspace().keys().areWithField(kSearchField)) return close();
  open();
  workspace().keys().giveToField(kSearchField);
}

void HelpFeature::openFirstTopic() { turnTo(manual::topics().front()); }

void HelpFeature::turnTo(const manual::Topic& topic) {
  open();
  topic_ = &topic;
}

void HelpFeature::open() {
  isOpen_ = true;
  workspace().panels().reveal("help");
}

void HelpFeature::close() {
  isOpen_ = false;
  if (workspace().keys().areWithField(kSearchField)) workspace().keys().giveTo(KeyHolder::Source);
}

void HelpFeature::search(std::string query) {
  query_ = std::move(query);
  hits_ = searchManual(query_);
  topic_ = nullptr;
}

std::string HelpFeature::pageName() const { return topic_ != nullptr ? idOf(*topic_) : "search:" + query_; }

bool HelpFeature::supplies(const Sources& sources) const {
  if (sources.size() > 1) return false;
  const std::string& text = sources[FileId{}].text;
  for (const manual::Topic& topic : manual::topics()) {
    for (const Block& block : topic.blocks) {
      if (block.is == Block::Is::Example && manual::textOf(block.cells[0]) == text) return true;
    }
  }
  return false;
}

void HelpFeature::describe(Sheet& sheet) {
  describeControls(sheet);
  const auto page = sheet.group({.name = "help:page"});
  if (topic_ != nullptr) {
    sheet.heading(topic_->title, {.name = "help:title"});
    describeBlocks(sheet, *topic_, blocksOf(*topic_));
  } else if (trimmed(query_).empty()) {
    describeContents(sheet);
  } else {
    describeHits(sheet);
  }
  for (const manual::Topic& topic : manual::topics()) {
    if (!sheet.pressed().empty() && sheet.pressed() == idOf(topic)) turnTo(topic);
  }
}

void HelpFeature::describeControls(Sheet& sheet) {
  const auto line = sheet.line();
  const Sheet::Typed typed = sheet.field({kSearchField, "Search Help", "Such as loop, if, array or %"}, query_);
  if (typed.isEdited) search(query_);
  if (typed.isEntered && !hits_.empty()) topic_ = hits_.front().topic;
  const bool isInTopic = topic_ != nullptr;
  const bool hasQuery = !trimmed(query_).empty();
  if ((isInTopic || hasQuery) && sheet.button({"help:back", isInTopic && hasQuery ? "Results" : "Contents"}))
    search(isInTopic ? query_ : "");
  if (sheet.button({"help:close", "Close Help"})) close();
}

void HelpFeature::describeHits(Sheet& sheet) {
  const std::string found = hits_.empty() ? "Nothing was found. Try another word, or look through the contents."
                                          : "Found in " + counted(hits_.size(), "topic");
  sheet.status(found, {.name = hits_.empty() ? "help:nothing" : "help:found", .tone = Tone::Quiet});
  for (const HelpHit& hit : hits_) {
    sheet.heading(action(idOf(*hit.topic), hit.topic->title));
    const Block* const first = hit.topic->blocks.data();
    describeBlocks(sheet, *hit.topic, hit.blocks.empty() ? Blocks(&first, 1) : hit.blocks);
  }
}

void HelpFeature::describeBlocks(Sheet& sheet, const manual::Topic& topic, Blocks blocks) {
  while (!blocks.empty()) {
    const Block& block = *blocks.front();
    size_t count = 1;
    const bool comesInRuns = block.is == Block::Is::Item || block.is == Block::Is::Row;
    while (comesInRuns && count < blocks.size() && blocks[count]->is == block.is) ++count;
    switch (block.is) {
      case Block::Is::Paragraph:
        sheet.text(phraseOf(block.cells[0]));
        break;
      case Block::Is::Item:
        describeItems(sheet, blocks.first(count));
        break;
      case Block::Is::Row:
        describeRows(sheet, topic.title, blocks.first(count));
        break;
      case Block::Is::Code:
        sheet.code(manual::textOf(block.cells[0]));
        break;
      case Block::Is::Example:
        describeExample(sheet, topic, block);
        break;
      case Block::Is::Headings:
        break;
    }
    blocks = blocks.subspan(count);
  }
}

void HelpFeature::describeExample(Sheet& sheet, const manual::Topic& topic, const Block& example) {
  const auto isExample = [](const Block& block) { return block.is == Block::Is::Example; };
  const auto number = std::count_if(topic.blocks.data(), &example, isExample);
  const std::string text = manual::textOf(example.cells[0]);
  sheet.code(colouredProgram(text));
  if (sheet.button({fmt::format("help:open:{}:{}", topic.name, number), "Open this example",
                    "Undo, or the history in the File menu, brings your own text back"}))
    workspace().open(text);
}

void HelpButtonFeature::describe(Sheet& sheet) {
  if (sheet.button({"help-button", "Help", "The language and the keys", "F1"}))
    workspace().find<HelpFeature>()->callUp();
}

}  // namespace spillway::web
