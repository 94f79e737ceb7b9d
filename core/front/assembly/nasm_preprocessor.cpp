#include "core/front/assembly/nasm_preprocessor.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/front/assembly/expression.h"

namespace spillway::assembly {
namespace {

constexpr std::string_view kNasmMacros = "%macro %imacro %rmacro";
constexpr std::string_view kNasmConditions =
    "%if %ifn %ifdef %ifndef %ifidn %ifidni %ifnidn %ifnidni %ifmacro %ifnum %ifstr %ifid %ifctx %ifempty %ifenv";

}  // namespace

NasmPreprocessor::NasmPreprocessor(Lexer& lexer, Draft& draft)
    : lexer_(lexer), draft_(draft), repeats_(lexer, draft, {"%rep", "%endrep"}) {}

void NasmPreprocessor::process(Statement& statement) {
  if (statement.peek().is == Token::Is::Marked) {
    obey(statement);
    return statement.expectEnd();
  }
  const auto isRefused = [&](const Token& token) { return macros_.contains(token.text); };
  if (std::any_of(statement.tokens().begin(), statement.tokens().end(), isRefused)) return statement.failQuietly();
  expandRest(statement);
}

void NasmPreprocessor::obey(Statement& statement) {
  const Token directive = statement.take();
  const std::string name = lowered(directive.text);
  if (name == "%define" || name == "%xdefine") return define(statement, directive);
  if (name == "%assign") return assign(statement);
  if (name == "%endrep") return repeats_.close(statement, directive.span);
  if (name == "%line" || name == "%pragma") return statement.skipRest();
  if (name == "%undef") {
    definitions_.erase(statement.expect(Token::Is::Name, "a name").text);
  } else if (name == "%rep") {
    expandRest(statement);
    repeats_.open(readCount(statement, draft_, "a count"), directive.span);
  } else {
    refuse(statement, directive);
  }
}

void NasmPreprocessor::define(Statement& statement, const Token& directive) {
  const Token name = statement.expect(Token::Is::Name, "a name");
  if (statement.peek().isSign("(") && statement.peek().span.offset == name.span.end()) {
    macros_.insert(name.text);
    return statement.fail({name.span, "a %define with parameters is not supported"});
  }
  if (lowered(directive.text) == "%xdefine") expandRest(statement);
  Tokens body;
  while (!statement.atEnd()) body.push_back(statement.take());
  if (!statement.failed()) definitions_[name.text] = std::move(body);
}

void NasmPreprocessor::assign(Statement& statement) {
  const Token name = statement.expect(Token::Is::Name, "a name");
  expandRest(statement);
  const auto bits = static_cast<uint64_t>(readNumber(statement, draft_, "what is assigned"));
  definitions_[name.text] = {{Token::Is::Number, *numerals_.insert(std::to_string(bits)).first}};
}

void NasmPreprocessor::refuse(Statement& statement, const Token& directive) {
  std::string hint = "of the preprocessor, there are only %define, %assign and %rep";
  if (isOneOf(directive.text, "%include"))
    hint = "a program reads no files, so put the text here or add it as a file of the program";
  if (isOneOf(directive.text, kNasmMacros)) {
    macros_.insert(statement.peek().text);
    skipBlock(lexer_, {kNasmMacros, "%endmacro %endm"});
  }
  if (isOneOf(directive.text, kNasmConditions)) skipBlock(lexer_, {kNasmConditions, "%endif"});
  statement.fail({directive.span, inQuotes(directive.text) + " is not supported", std::move(hint)});
}

void NasmPreprocessor::expandRest(Statement& statement) {
  if (definitions_.empty()) return;
  Tokens& tokens = statement.tokens();
  Tokens expanded(tokens.data(), tokens.data() + statement.position());
  for (size_t index = expanded.size(); index < tokens.size(); ++index) {
    if (!expand(tokens[index], tokens[index].span, expanded)) return statement.failQuietly();
  }
  tokens = std::move(expanded);
}

bool NasmPreprocessor::expand(const Token& token, Span use, Tokens& into) {
  const auto found = token.is == Token::Is::Name ? definitions_.find(token.text) : definitions_.end();
  // A name means itself within its own definition.
  if (found == definitions_.end() || std::count(expanding_.begin(), expanding_.end(), token.text) > 0) {
    into.push_back({token.is, token.text, use});
    return true;
  }
  if (expanding_.size() == limits::kNesting) {
    draft_.refuseAsTooLarge(use,
                            "these definitions are nested more than " + std::to_string(limits::kNesting) + " deep");
    return false;
  }
  expanding_.push_back(token.text);
  const bool isDone = std::all_of(found->second.begin(), found->second.end(), [&](const Token& part) {
    return repeats_.afford(1, part.text.size(), use) && expand(part, use, into);
  });
  expanding_.pop_back();
  return isDone;
}

}  // namespace spillway::assembly
