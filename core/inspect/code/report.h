#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/compile/compilation.h"
#include "core/decode/listing.h"
#include "core/inspect/code/data_report.h"
#include "core/inspect/code/frame_report.h"
#include "core/inspect/code/note.h"
#include "core/inspect/code/safepoint_report.h"
#include "core/inspect/code/signature.h"
#include "core/inspect/code/spills.h"
#include "core/inspect/code/variables.h"
#include "core/meta/counters.h"

/// Facts about code, for the page and the command line to draw. Each keeps its type, and `render` has the words.
/// A report is built on demand, for one function, and does not refer back to its compilation.
namespace spillway::inspect {

struct InstructionReport {
  uint32_t offset = 0;
  uint8_t length = 0;
  std::string text;  // Zydis's
  Line line;
  std::optional<program::Upstream> upstream;
  FunctionId function{};  // whose line that is, which inlining makes differ
  Note note;
  std::string label;                  // the name of this place, if code jumps here: "loop"
  std::optional<uint32_t> target;     // the instruction that it jumps to
  std::vector<LocalId> variables;     // those that it reads, writes or moves
  std::optional<uint32_t> slot;       // the entry of FrameReport::slots that it touches
  std::optional<uint32_t> incoming;   // or that of FrameReport::incoming
  std::optional<uint32_t> safepoint;  // the entry of FunctionReport::safepoints that it is
  std::optional<Counter> raises;      // one of the four allocation counters, or deopts
  bool isData = false;                // no instruction, but bytes that assembly has among its code
};

struct FunctionReport {
  std::string name;
  std::string file;  // that all its lines are in, since no call into another is inlined
  Line firstLine;
  Line lastLine;
  Variables variables;
  SignatureReport signature;
  uint32_t nodeSize = 0;
  bool isAssembly = false;  // then it has no node size and no frame map

  std::vector<uint8_t> code;
  std::vector<uint8_t> data;
  uint32_t dataOffset = 0;  // from the start of the code
  DataReport contents;      // of the data
  std::vector<InstructionReport> instructions;
  FrameReport frame;
  std::vector<SpillReport> spills;
  std::vector<SafepointReport> safepoints;
  std::vector<Remark> remarks;  // in the order of their lines

  /// What decode::fieldsOf explains.
  std::span<const uint8_t> bytesOf(const InstructionReport& instruction) const {
    return std::span(code).subspan(instruction.offset, instruction.length);
  }
  /// As Intel's manual has it, in either syntax.
  std::string_view mnemonicOf(const InstructionReport& instruction) const;
};

FunctionReport reportOn(const Compilation& compilation, FunctionId function,
                        decode::Syntax syntax = decode::Syntax::Intel);

}  // namespace spillway::inspect
