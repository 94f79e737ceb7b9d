#pragma once

#include <string_view>

namespace spillway::fuzz {

// Each takes any bytes at all, and ends the process if something is wrong with what becomes of them.

/// As a source text: it is compiled with every check on, reported on, and its tests are run a little.
void probeText(std::string_view bytes);

/// The same for Bril, as text or as JSON. It is also coloured and outlined.
void probeBril(std::string_view bytes);

/// The same for assembly, in the dialect that it looks like. Its pieces must tile its code, and decode.
void probeAssembly(std::string_view bytes);

/// As a link: if it opens, then writing and reading it again changes nothing.
void probeLink(std::string_view bytes);

/// As pasted bytes: their line for a link reads the same, and each of their instructions is listed and explained.
void probeHex(std::string_view bytes);

/// As a format and, from its second line on, a text: the C library's readers keep within their bounds.
void probeFormat(std::string_view bytes);

}  // namespace spillway::fuzz
