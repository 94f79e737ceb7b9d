#include "core/front/assembly/survey.h"

#include "core/front/assembly/mnemonics.h"
#include "core/front/assembly/registers.h"
#include "core/front/assembly/statement.h"
#include "core/front/assembly/stray_data.h"

namespace spillway::assembly {
namespace {

/// The syntax that an instruction is plainly in. `movq rdi, rax` is AT&T's, by one who forgot the `%`.
std::optional<Syntax> syntaxShownBy(Statement& statement) {
  const std::string_view name = statement.take().text;
  if (name.starts_with('.')) return std::nullopt;
  bool looksIntel = false;
  bool hasVector = false;
  while (!statement.atEnd()) {
    const Token token = statement.take();
    const Token::Is after = statement.peek().is;
    if (token.is == Token::Is::Marked) return Syntax::Att;
    if (token.isSign("$") && (after == Token::Is::Number || after == Token::Is::Name)) return Syntax::Att;
    const ZydisRegister reg = token.is == Token::Is::Name ? registerNamed(token.text) : ZYDIS_REGISTER_NONE;
    looksIntel |= reg != ZYDIS_REGISTER_NONE || token.isSign("[") || token.isWord("ptr");
    hasVector |= reg != ZYDIS_REGISTER_NONE && !isGeneral(reg);
  }
  if (!looksIntel) return std::nullopt;
  const Mnemonic* mnemonic = findMnemonic(name, Syntax::Att);
  if (mnemonic == nullptr || hasVector || mnemonic->sourceSize != 0) return Syntax::Intel;
  return mnemonic->size != 0 || mnemonic->id == ZYDIS_MNEMONIC_MOVQ ? Syntax::Att : Syntax::Intel;
}

}  // namespace

Survey surveyGnu(std::string_view text) {
  // So many more lines of one syntax than of the other settle it.
  constexpr int kClearLead = 50;
  Survey survey;
  std::optional<Syntax> stated;
  int intelsLead = 0;
  Lexer lexer(text, Dialect::Gas);
  for (Statement statement; statement.readFrom(lexer);) {
    while (statement.peek(1).isSign(":")) {
      const Token label = statement.take();
      if (label.is == Token::Is::Name && isDemangled(label.text)) survey.demangled.insert(label.text);
      statement.take();
    }
    if (statement.peek().text.starts_with('.') && statement.peek(1).is == Token::Is::Name &&
        isDemangled(statement.peek(1).text))
      survey.demangled.insert(statement.peek(1).text);
    if (statement.peek().isWord(".intel_syntax")) stated = Syntax::Intel;
    if (statement.peek().isWord(".att_syntax")) stated = Syntax::Att;
    if (stated || intelsLead >= kClearLead || intelsLead <= -kClearLead) continue;
    if (const std::optional<Syntax> shown = syntaxShownBy(statement)) intelsLead += shown == Syntax::Intel ? 1 : -1;
  }
  survey.syntax = intelsLead > 0 ? Syntax::Intel : Syntax::Att;
  survey.prevailing = stated.value_or(survey.syntax);
  survey.strayData = findStrayData(text, survey.demangled);
  return survey;
}

}  // namespace spillway::assembly
