#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/front/assembly/draft.h"
#include "core/front/assembly/repeats.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

/// The lines of NASM's that start with `%`: its constants and repeats. The rest are refused by name.
class NasmPreprocessor {
 public:
  NasmPreprocessor(Lexer& lexer, Draft& draft);

  /// Obeys the statement if it is one of these, and otherwise puts in it what its names are defined as.
  void process(Statement& statement);
  Repeats& repeats() { return repeats_; }

 private:
  using Tokens = std::vector<Token>;

  void obey(Statement& statement);
  void define(Statement& statement, const Token& directive);
  void assign(Statement& statement);
  void refuse(Statement& statement, const Token& directive);
  void expandRest(Statement& statement);
  bool expand(const Token& token, Span use, Tokens& into);

  Lexer& lexer_;
  Draft& draft_;
  Repeats repeats_;
  std::map<std::string_view, Tokens> definitions_;
  std::vector<std::string_view> expanding_;
  std::set<std::string> numerals_;     // the texts of what `%assign` has worked out
  std::set<std::string_view> macros_;  // which were refused, so that their uses need not be
};

}  // namespace spillway::assembly
