#include "core/front/assembly/recognition.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/front/assembly/gas_directives.h"
#include "core/front/assembly/instruction_reader.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/statement.h"
#include "core/front/assembly/survey.h"

namespace spillway::assembly {
namespace {

/// How many lines speak for what.
struct Evidence {
  size_t gnu = 0;
  size_t nasm = 0;
  size_t either = 0;
  size_t neither = 0;
  size_t gnuComments = 0;
  size_t nasmComments = 0;

  void weigh(std::string_view line);
  void weighInstruction(Statement& statement, std::string_view line);
};

bool isNasmsOwn(const Statement& statement) {
  constexpr std::string_view kData = "db dw dd dq dt resb resw resd resq equ times";
  const Token& first = statement.peek();
  if (statement.peek(1).is == Token::Is::End || statement.peek(1).isSign("=")) return false;
  if (isOneOf(first.text, kData) || isOneOf(statement.peek(1).text, kData)) return true;
  // The IR has `extern func f()`.
  if (isOneOf(first.text, "global extern"))
    return statement.peek(2).is != Token::Is::Name && !statement.peek(2).isSign("(");
  return isOneOf(first.text, "section segment bits struc %define %assign %rep %macro %include") ||
         (first.isWord("default") && statement.peek(1).isWord("rel"));
}

void Evidence::weigh(std::string_view line) {
  line = trimmed(line);
  if (line.starts_with('#') || line.starts_with(';')) {
    ++(line.starts_with('#') ? gnuComments : nasmComments);
    return;
  }
  Lexer lexer(line, Dialect::Gas);
  Statement statement;
  if (!statement.readFrom(lexer)) return;
  while (statement.peek(1).isSign(":") && statement.peek().is != Token::Is::Sign)
    statement.rewindTo(statement.position() + 2);
  if (statement.atEnd()) return;
  if (findGasDirective(statement.peek().text) != nullptr) {
    ++gnu;
  } else if (isNasmsOwn(statement)) {
    ++nasm;
  } else if (startsInstruction(statement.take().text, Syntax::Att)) {
    weighInstruction(statement, line);
  } else {
    ++neither;
  }
}

void Evidence::weighInstruction(Statement& statement, std::string_view line) {
  bool isGnus = false;
  bool isNasms = false;
  bool hasRegister = false;
  while (!statement.atEnd()) {
    const Token token = statement.take();
    if (token.isSign("=")) return void(++neither);
    isGnus |= token.is == Token::Is::Marked || token.isWord("ptr") || token.isWord("rip") || token.isWord("offset") ||
              token.isSign("@");
    isNasms |= (bytesOfSizeWord(token.text) != 0 && statement.peek().isSign("[")) || token.isWord("wrt") ||
               token.isWord("rel");
    hasRegister |= registerNamed(token.text) != ZYDIS_REGISTER_NONE;
  }
  // The IR and Bril have a `ret`, a `jmp` and a `call` too.
  if (!isGnus && !isNasms && !hasRegister) return;
  ++(isGnus ? gnu : isNasms ? nasm : either);
  const std::string_view after = trimmed(line.substr(std::min(line.find(';'), line.size() - 1) + 1));
  if (statement.comment()) {
    ++gnuComments;
  } else if (!after.empty() && !startsInstruction(after.substr(0, after.find_first_of(" \t;")), Syntax::Att)) {
    ++nasmComments;
  }
}

}  // namespace

bool looksLike(Dialect dialect, std::string_view text) {
  constexpr size_t kLinesWeighed = 500;
  constexpr size_t kLongestWeighed = 1000;
  Evidence evidence;
  for (size_t count = 0; count < kLinesWeighed && !text.empty(); ++count)
    evidence.weigh(takeLine(text).substr(0, kLongestWeighed));
  if (evidence.gnu + evidence.nasm + evidence.either <= evidence.neither) return false;
  // Comments decide only where nothing else does.
  const bool isTied = evidence.gnu == evidence.nasm;
  const size_t forGnu = isTied ? evidence.gnuComments : evidence.gnu;
  const size_t forNasm = isTied ? evidence.nasmComments : evidence.nasm;
  return dialect == Dialect::Gas ? forGnu >= forNasm : forNasm >= forGnu;
}

Syntax syntaxOfGnu(std::string_view text) { return surveyGnu(text).prevailing; }

}  // namespace spillway::assembly
