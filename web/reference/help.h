#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ir/op.h"
#include "core/meta/options.h"

/// What the operations, mnemonics and registers are, in a sentence or two.
namespace spillway::web {

struct Help {
  std::string heading;
  std::string text;
};

/// For an operation that has a name in the text. The heading shows how it is written.
Help helpOn(Op op);
/// By Zydis's name in Intel's syntax, in words that fit its usual forms. `movsd` and `cmpsd` are those of SSE.
std::optional<Help> helpOnMnemonic(std::string_view mnemonic);
/// By any of its names, such as `r8d`. Its role under the options' convention comes first.
std::optional<Help> helpOnRegister(std::string_view name, const Options& options);
/// The same in code that we did not compile, of which we know only what the processor and the conventions say.
std::optional<Help> helpOnForeignRegister(std::string_view name);

/// For the mnemonic of the instruction that has these bytes, in the form that they give it.
std::optional<Help> helpOnInstruction(std::span<const uint8_t> bytes);
/// For a word, which is a part of an instruction's `text` in either syntax.
std::optional<Help> helpOnWord(std::string_view word, std::string_view text, std::span<const uint8_t> bytes,
                               const Options& options);
/// The same for code that our compiler has not made.
std::optional<Help> helpOnForeignWord(std::string_view word, std::string_view text, std::span<const uint8_t> bytes);
/// For the mnemonic, and then each register that the text names.
std::vector<Help> allHelpOn(std::string_view text, std::span<const uint8_t> bytes, const Options& options);
std::vector<Help> allHelpOnForeign(std::string_view text, std::span<const uint8_t> bytes);

/// An instruction's text, cut into its words and what is between them.
std::vector<std::string_view> piecesOfAssembly(std::string_view text);
bool isAssemblyWord(std::string_view piece);

/// For a function or datum of the C library.
std::optional<Help> helpOnLibrary(std::string_view name);

}  // namespace spillway::web
