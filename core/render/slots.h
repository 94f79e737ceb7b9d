#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/inspect/code/frame_report.h"

namespace spillway::render {

/// "return address".
std::string wordsFor(SlotRole role);

/// The same, but it tells apart the uses of the outgoing area: "copy to pass".
std::string roleOf(const inspect::SlotReport& slot);

/// "QWORD", or nothing for padding.
std::string_view kindNameOf(const inspect::SlotReport& slot);

/// The variables that take turns in a slot, or the register that is saved there.
std::vector<std::string> valuesOf(const inspect::SlotReport& slot);
/// Those as one list.
std::string ownersOf(const inspect::SlotReport& slot);

/// "seven's g: i64".
std::string textOf(const inspect::CalleesParameter& parameter);

/// Why a slot is there: a paragraph for each of its owners, or just one.
std::vector<std::string> reasonsFor(const inspect::SlotReport& slot);
/// Those as one text.
std::string reasonFor(const inspect::SlotReport& slot, std::string_view separator = " ");

/// "saved registers".
std::string_view wordsFor(inspect::SizeTerm term);

/// "8 (return address) + 8 (spills) = 16 bytes", or that there is no frame. `glue` is the space within a term.
std::string sumOf(const inspect::FrameReport& frame, std::string_view glue = " ");

}  // namespace spillway::render
