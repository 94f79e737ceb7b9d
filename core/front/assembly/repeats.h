#pragma once

#include <string_view>
#include <vector>

#include "core/front/assembly/draft.h"
#include "core/front/assembly/lexer.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

/// The words that start and end a block of lines, each in a list that is parted by spaces.
struct BlockWords {
  std::string_view opening;
  std::string_view closing;
};

/// Moves the lexer past the end of the block that it is in. Gives false if there is none.
bool skipBlock(Lexer& lexer, const BlockWords& words);

/// The open `.rept` or `%rep` blocks. A block is repeated by reading its text again, so a limit on how much is read
/// again bounds the time and the room, however blocks are nested.
class Repeats {
 public:
  Repeats(Lexer& lexer, Draft& draft, BlockWords words) : lexer_(lexer), draft_(draft), words_(words) {}

  // The lexer stands after the statement.
  void open(uint64_t count, Span directive);
  void close(Statement& statement, Span directive);
  void finish();

  /// Takes so many rounds of so much text from the limit, or says that they are over it.
  bool afford(uint64_t rounds, uint64_t length, Span span);

 private:
  struct Block {
    Span directive;
    uint32_t start;
    uint64_t roundsLeft;
    bool isFirstRound = true;
  };

  void refuseUnclosed(Span directive);

  Lexer& lexer_;
  Draft& draft_;
  BlockWords words_;
  std::vector<Block> open_;
  uint64_t spent_ = 0;
};

}  // namespace spillway::assembly
