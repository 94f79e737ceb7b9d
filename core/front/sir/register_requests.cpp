#include "core/front/sir/register_requests.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"

namespace spillway::sir {
namespace {

/// A part of a register stands for all of it: `eax`, `r8d` and `ymm3` for `rax`, `r8` and `xmm3`.
Reg registerNamed(std::string_view name) {
  for (const Reg reg : registersAt(Cpu::V4)) {
    const std::string_view whole = nameOf(reg);
    const bool isNumbered = reg >= Reg::R8;
    const std::string lowerHalf = isNumbered ? fmt::format("{}d", whole) : fmt::format("e{}", whole.substr(1));
    if (classOf(reg) == RegisterClass::General && equalsIgnoringCase(name, lowerHalf)) return reg;
    for (const unsigned size : {16, 32, 64}) {
      if (equalsIgnoringCase(name, nameOf(reg, size))) return reg;
    }
  }
  return Reg::None;
}

std::string hintForRegister(std::string_view name) {
  Suggestion suggestion(name);
  for (const Reg reg : registersAt(Cpu::V4)) suggestion.consider(nameOf(reg));
  return suggestion.hint().empty() ? "expected one such as rbx, r13, xmm8 or k1" : suggestion.hint();
}

}  // namespace

bool parseRegisterRequest(Reader& reader, Function& function, VariableId variable) {
  const Span mark = reader.token().span;
  if (!reader.accept("@")) return true;
  const std::optional<Span> name = reader.expectName("a register");
  if (!name) return false;
  const std::string_view text = reader.textOf(*name);
  const Reg reg = registerNamed(text);
  if (reg == Reg::None) return reader.fail(*name, "no register is called " + inQuotes(text), hintForRegister(text));

  Variable& asker = function.variables[variable];
  if (asker.requested != Reg::None && asker.requested != reg) {
    return reader.fail(*name, fmt::format("{} has already asked for {}", inQuotes(asker.name), nameOf(asker.requested)),
                       "a variable has one register in its function");
  }
  if (std::exchange(asker.requested, reg) == Reg::None)
    function.requests.push_back({variable, mark.through(*name), reader.line()});
  return true;
}

}  // namespace spillway::sir
