#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"

/// The little of Markdown that Help can show. web/reference/manual.h has the same shapes, and the names of the kinds.
namespace spillway::markdown {

struct Piece {
  std::string_view kind;
  std::string address;  // of a link
  std::string text;
};

using Passage = std::vector<Piece>;

struct Block {
  std::string_view kind;
  std::vector<Passage> cells;
  std::string searchWords;
};

struct Section {
  std::string title;
  std::string searchWords;
  std::vector<Block> blocks;
};

/// A section for each heading. `<!-- search: WORDS -->` is about the block that it is in, or else about the section.
Result<std::vector<Section>> readSections(std::string_view page);

}  // namespace spillway::markdown
