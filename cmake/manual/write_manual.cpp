// write_manual OUTPUT PAGE...
// Writes the C++ file that defines web/reference/manual.h, from pages of Markdown.

#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "cmake/manual/markdown.h"

namespace spillway::markdown {
namespace {

struct Topic {
  std::string file;  // without its folder, as a link from beside it has it
  std::string page;
  std::string anchor;
  Section section;
};

[[noreturn]] void fail(std::string_view file, std::string_view reason) {
  fmt::print(stderr, "{}: error: {}\n", file, reason);
  std::exit(EXIT_FAILURE);
}

/// As GitHub makes it.
std::string anchorOf(std::string_view title) {
  std::string anchor;
  for (const char c : title) {
    if (c == ' ' || c == '-') anchor += '-';
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) anchor += static_cast<char>(std::tolower(c));
  }
  return anchor;
}

void addPage(std::vector<Topic>& topics, const std::string& path) {
  std::ifstream stream(path);
  const Result<std::vector<Section>> sections = readSections(std::string(std::istreambuf_iterator<char>(stream), {}));
  if (!sections) fail(path, sections.error());
  if (sections->empty()) fail(path, "it is missing or empty");
  const std::string file = path.substr(path.rfind('/') + 1);
  for (const Section& section : *sections) {
    if (!section.blocks.empty()) topics.push_back({file, sections->front().title, anchorOf(section.title), section});
  }
}

/// The definition of an array, which is written an element at a time.
class Array {
 public:
  Array(std::string_view type, std::string_view name) : type_(type), name_(name) {}

  void add(std::string_view members) { elements_.push_back(fmt::format("    {{{}}},\n", members)); }
  /// The members of a span over the last `count` elements.
  std::string last(size_t count) const {
    return fmt::format("{} + {}, size_t{{{}}}", name_, elements_.size() - count, count);
  }
  std::string definition() const {
    return fmt::format("constexpr {} {}[] = {{\n{}}};\n", type_, name_, fmt::join(elements_, ""));
  }

 private:
  std::string_view type_;
  std::string_view name_;
  std::vector<std::string> elements_;
};

class Writer {
 public:
  explicit Writer(std::span<const Topic> topics) : topics_(topics) {
    for (const Topic& topic : topics) add(topic);
  }

  std::string text() const {
    return fmt::format(R"(#include "web/reference/manual.h"

namespace spillway::web::manual {{
{}{}{}{}
std::span<const Topic> topics() {{ return kTopics; }}
}}
)",
                       pieces_.definition(), cells_.definition(), blocks_.definition(), headings_.definition());
  }

 private:
  static std::string literal(std::string_view text) { return fmt::format("R\"~({})~\"", text); }

  /// Nothing for an address in a page that Help does not have.
  std::optional<size_t> findTarget(std::string_view address, const Topic& from) const {
    const size_t mark = address.find('#');
    const std::string_view file = mark == 0 ? from.file : address.substr(0, mark);
    bool hasPage = false;
    for (size_t index = 0; index < topics_.size(); ++index) {
      if (topics_[index].file != file) continue;
      hasPage = true;
      if (mark == std::string_view::npos || topics_[index].anchor == address.substr(mark + 1)) return index;
    }
    if (hasPage) fail(from.file, fmt::format("no heading has the address '{}'", address));
    return std::nullopt;
  }

  void add(const Piece& piece, const Topic& topic) {
    const std::optional<size_t> target = findTarget(piece.address, topic);
    const std::string_view kind = piece.kind == "Link" && !target ? "Text" : piece.kind;
    pieces_.add(fmt::format("Piece::Is::{}, {}, {}", kind, target.value_or(0), literal(piece.text)));
  }

  void add(const Block& block, const Topic& topic) {
    for (const Passage& cell : block.cells) {
      for (const Piece& piece : cell) add(piece, topic);
      cells_.add(pieces_.last(cell.size()));
    }
    blocks_.add(fmt::format("Block::Is::{}, {{{}}}, {}", block.kind, cells_.last(block.cells.size()),
                            literal(block.searchWords)));
  }

  void add(const Topic& topic) {
    const Section& section = topic.section;
    for (const Block& block : section.blocks) add(block, topic);
    headings_.add(fmt::format("{}, {}, {}, {}, {{{}}}", literal(topic.page), literal(topic.anchor),
                              literal(section.title), literal(section.searchWords),
                              blocks_.last(section.blocks.size())));
  }

  std::span<const Topic> topics_;
  Array pieces_{"Piece", "kPieces"};
  Array cells_{"Passage", "kCells"};
  Array blocks_{"Block", "kBlocks"};
  Array headings_{"Topic", "kTopics"};
};

void writeManual(const std::string& output, std::span<char*> pages) {
  std::vector<Topic> topics;
  for (const char* page : pages) addPage(topics, page);
  const std::string text = Writer(topics).text();
  if (!(std::ofstream(output) << text << std::flush)) fail(output, "it cannot be written");
}

}  // namespace
}  // namespace spillway::markdown

int main(int argc, char** argv) {
  if (argc < 3) spillway::markdown::fail("write_manual", "it needs an output and some pages");
  spillway::markdown::writeManual(argv[1], std::span(argv, static_cast<size_t>(argc)).subspan(2));
}
