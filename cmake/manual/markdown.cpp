#include "cmake/manual/markdown.h"

#include <utility>

#include <md4c.h>

namespace spillway::markdown {
namespace {

std::string_view textOf(const MD_ATTRIBUTE& attribute) { return {attribute.text, attribute.size}; }

std::string searchWordsIn(std::string_view html) {
  constexpr std::string_view kStart = "<!-- search:";
  if (!html.starts_with(kStart)) return "";
  return std::string(html.substr(kStart.size(), html.rfind(" -->") - kStart.size()));
}

/// Takes md4c's events. Each method returns false for what Help could not show.
class Reader {
 public:
  bool enterBlock(MD_BLOCKTYPE type, const void* detail);
  bool leaveBlock(MD_BLOCKTYPE type);
  bool enterSpan(MD_SPANTYPE type, const void* detail);
  bool leaveSpan();
  bool addText(MD_TEXTTYPE type, std::string_view text);

  std::vector<Section> sections;

 private:
  bool startBlock(std::string_view kind);
  void addWords(std::string_view text);
  Block& block() { return sections.back().blocks.back(); }

  std::vector<MD_BLOCKTYPE> open_;
  std::vector<Piece> styles_ = {{"Text"}};
  bool startsPiece_ = true;
  std::string html_;
};

bool Reader::startBlock(std::string_view kind) {
  sections.back().blocks.push_back({kind, {{}}});
  return true;
}

bool Reader::enterBlock(MD_BLOCKTYPE type, const void* detail) {
  const MD_BLOCKTYPE parent = open_.empty() ? MD_BLOCK_DOC : open_.back();
  open_.push_back(type);
  if (type == MD_BLOCK_H) sections.emplace_back();
  if (sections.empty()) return type == MD_BLOCK_DOC;
  if (parent == MD_BLOCK_LI) return false;
  switch (type) {
    case MD_BLOCK_P:
      return startBlock("Paragraph");
    case MD_BLOCK_LI:
      return startBlock("Item");
    case MD_BLOCK_CODE:
      return startBlock(textOf(static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)->lang) == "sir" ? "Example" : "Code");
    case MD_BLOCK_TR:
      sections.back().blocks.push_back({parent == MD_BLOCK_THEAD ? "Headings" : "Row"});
      return true;
    case MD_BLOCK_TH:
    case MD_BLOCK_TD:
      block().cells.emplace_back();
      return true;
    default:
      return type != MD_BLOCK_QUOTE && type != MD_BLOCK_OL && type != MD_BLOCK_HR;
  }
}

bool Reader::leaveBlock(MD_BLOCKTYPE type) {
  open_.pop_back();
  if (html_.empty()) return true;
  const std::string words = searchWordsIn(std::exchange(html_, ""));
  const bool isOfSection = type == MD_BLOCK_HTML || type == MD_BLOCK_H;
  (isOfSection ? sections.back().searchWords : block().searchWords) += words;
  return !words.empty();
}

bool Reader::enterSpan(MD_SPANTYPE type, const void* detail) {
  Piece style = styles_.back();
  if (type == MD_SPAN_A) {
    style = {"Link", std::string(textOf(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href))};
  } else if (style.address.empty()) {
    style.kind = type == MD_SPAN_CODE ? "Code" : "Strong";
  }
  styles_.push_back(std::move(style));
  startsPiece_ = true;
  return type != MD_SPAN_IMG;
}

bool Reader::leaveSpan() {
  styles_.pop_back();
  startsPiece_ = true;
  return true;
}

void Reader::addWords(std::string_view text) {
  Passage& passage = block().cells.back();
  if (std::exchange(startsPiece_, false) || passage.empty()) passage.push_back(styles_.back());
  passage.back().text += text;
}

bool Reader::addText(MD_TEXTTYPE type, std::string_view text) {
  if (type == MD_TEXT_HTML) {
    html_ += text;
  } else if (open_.back() == MD_BLOCK_H) {
    sections.back().title += text;
  } else {
    addWords(type == MD_TEXT_SOFTBR ? " " : text);
  }
  return type != MD_TEXT_ENTITY;
}

Reader& readerAt(void* address) { return *static_cast<Reader*>(address); }
int statusOf(bool goesOn) { return goesOn ? 0 : -1; }

constexpr MD_PARSER kParser = {
    .flags = MD_FLAG_TABLES,
    .enter_block = [](MD_BLOCKTYPE type, void* detail,
                      void* reader) { return statusOf(readerAt(reader).enterBlock(type, detail)); },
    .leave_block = [](MD_BLOCKTYPE type, void*, void* reader) { return statusOf(readerAt(reader).leaveBlock(type)); },
    .enter_span = [](MD_SPANTYPE type, void* detail,
                     void* reader) { return statusOf(readerAt(reader).enterSpan(type, detail)); },
    .leave_span = [](MD_SPANTYPE, void*, void* reader) { return statusOf(readerAt(reader).leaveSpan()); },
    .text =
        [](MD_TEXTTYPE type, const char* text, MD_SIZE size, void* reader) {
          return statusOf(readerAt(reader).addText(type, {text, size}));
        },
};

/// A comment at the end of a passage leaves the space that was before it.
void trimEnds(Section& section) {
  for (Block& block : section.blocks) {
    for (Passage& cell : block.cells) {
      if (!cell.empty() && cell.back().text.ends_with(' ')) cell.back().text.pop_back();
    }
  }
}

}  // namespace

Result<std::vector<Section>> readSections(std::string_view page) {
  Reader reader;
  if (md_parse(page.data(), static_cast<MD_SIZE>(page.size()), &kParser, &reader) != 0) {
    if (reader.sections.empty()) return Failure{"a page starts with its heading"};
    return Failure{"under '" + reader.sections.back().title +
                   "': Help shows only paragraphs, tight and flat lists of bullets, tables, code, emphasis and links"};
  }
  for (Section& section : reader.sections) trimEnds(section);
  return std::move(reader.sections);
}

}  // namespace spillway::markdown
