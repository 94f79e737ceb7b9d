#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

/// The pages of the manual that the playground carries. The build makes them from the Markdown (cmake/manual.cmake).
namespace spillway::web::manual {

/// Words that are all set alike.
struct Piece {
  enum class Is : uint8_t { Text, Code, Strong, Link };

  Is is;
  uint16_t topic;  // the index of the one that a link leads to
  std::string_view text;
};

using Passage = std::span<const Piece>;

struct Block {
  enum class Is : uint8_t {
    Paragraph,
    Item,
    Headings,  // of a table, whose rows follow
    Row,
    Code,
    Example,  // a whole program, with its tests
  };

  Is is;
  std::span<const Passage> cells;  // just one, outside a table
  std::string_view searchWords;
};

/// A heading, and what is under it.
struct Topic {
  std::string_view page;
  std::string_view name;  // the heading's anchor
  std::string_view title;
  std::string_view searchWords;  // what someone might call it who has not read it
  std::span<const Block> blocks;
};

std::span<const Topic> topics();

inline std::string textOf(Passage passage) {
  std::string text;
  for (const Piece& piece : passage) text += piece.text;
  return text;
}

}  // namespace spillway::web::manual
