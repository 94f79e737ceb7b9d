#include "core/front/assembly/vocabulary.h"

#include <vector>

#include "core/base/utf8.h"
#include "core/decode/corrections.h"
#include "core/front/assembly/gas_directives.h"
#include "core/front/assembly/nasm_reader.h"
#include "core/front/assembly/registers.h"

namespace spillway::assembly {
namespace {

std::vector<std::string_view> listNasmDirectives() {
  std::vector<std::string_view> names = {"%define", "%xdefine", "%assign", "%undef", "%rep", "%endrep"};
  for (std::string_view rest = kNasmDirectives; !rest.empty();) names.push_back(takeListed(rest));
  return names;
}

}  // namespace

std::span<const std::string_view> directivesOf(Dialect dialect) {
  static const std::vector<std::string_view> nasm = listNasmDirectives();
  return dialect == Dialect::Gas ? usefulGasDirectives() : std::span(nasm);
}

std::optional<std::string_view> plainMnemonic(std::string_view written, Syntax syntax) {
  // With no operands to go by, AT&T's `movq` is nearly always the integers'.
  if (syntax == Syntax::Att && isOneOf(written, "movq")) return "mov";
  const Mnemonic* mnemonic = findMnemonic(written, syntax);
  if (mnemonic == nullptr) return std::nullopt;
  const bool extendsLong = mnemonic->id == ZYDIS_MNEMONIC_MOVSX && mnemonic->sourceSize == 4;
  return decode::spellingOf(extendsLong ? ZYDIS_MNEMONIC_MOVSXD : mnemonic->id);
}

std::string hintForUnknownName(std::string_view name) {
  const bool isHexadecimal = name.size() > 2 && name.find_first_not_of("0123456789abcdefABCDEF") == name.size() - 1 &&
                             asciiLower(name.back()) == 'h';
  return isHexadecimal ? "a number starts with a digit, as in 0" + std::string(name)
                       : similarRegister(name, Syntax::Intel);
}

}  // namespace spillway::assembly
