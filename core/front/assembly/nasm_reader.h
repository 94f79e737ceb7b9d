#pragma once

#include <string_view>

#include "core/front/assembly/draft.h"

namespace spillway::assembly {

/// Reads the draft's text once, as NASM would.
void readNasm(Draft& draft);

/// Those that do something, parted by spaces.
constexpr std::string_view kNasmDirectives =
    "section segment global extern common static default bits use64 cpu equ times align alignb db dw dd dq dt do resb "
    "resw resd resq rest reso resy resz struc endstruc istruc at iend";
constexpr std::string_view kRefusedNasmDirectives = "incbin org absolute use16 use32 dy dz";

}  // namespace spillway::assembly
