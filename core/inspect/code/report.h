#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/decode/listing.h"
#include "core/frame/slot_role.h"
#include "core/inspect/code/safepoint_report.h"
#include "core/meta/call_layout.h"
#include "core/meta/counters.h"

/// What the page and the command line draw. A report is built on demand, for one function of a compilation that kept
/// its stages, and does not refer back to it. Variables are named by their place in FunctionReport::variables.
namespace spillway {

struct VariableReport {
  std::string name;
  std::string type;            // "i32", or "i32[8]"
  std::vector<Span> mentions;  // every place in the text that names it, in order
};

struct InstructionReport {
  uint32_t offset = 0;
  uint8_t length = 0;
  std::string text;
  uint32_t line = 0;
  std::string note;                   // why it is there, where its line does not say: "spill acc", "save rbx"
  std::string label;                  // the name of this place, if code jumps here: "loop"
  std::optional<uint32_t> target;     // the instruction that it jumps to
  std::vector<VariableId> variables;  // those that it reads or writes
  std::optional<uint32_t> slot;       // the entry of FrameReport::slots that it touches
  std::optional<uint32_t> incoming;   // or that of FrameReport::incoming
  std::optional<uint32_t> safepoint;  // the entry of FunctionReport::safepoints that it is
  std::optional<Counter> raises;      // one of the four allocation counters, or deopts
};

struct SlotReport {
  int64_t offset = 0;  // from rsp, once the prologue has made the frame and before it realigns rsp
  uint32_t size = 0;
  SlotRole role = SlotRole::Padding;
  std::string kind;                   // "QWORD"; of an array, its elements' kind; empty for padding
  std::string address;                // as the code writes it: "rsp+16", or "rbp-8" with a frame pointer
  std::vector<std::string> values;    // its owners, as they take turns: variables, or a saved register
  std::vector<VariableId> variables;  // those of its owners that are variables
  std::string reason;                 // a sentence on why these bytes are there
  Passed passed = Passed::Value;
};

/// One term of the sum that gives the total frame size: {8, "return address"}.
struct SizeTerm {
  uint32_t bytes;
  std::string what;
};

struct FrameReport {
  bool allocated = false;
  uint32_t frameSize = 0;
  uint32_t totalFrameSize = 0;
  uint32_t outgoingSize = 0;
  bool accessesCallerFrame = false;
  uint32_t stackAlignment = kStackAlignment;  // if it is more, the prologue ends by rounding rsp down to it
  std::vector<SlotReport> slots;              // they tile the frame, from rsp up to the return address
  std::vector<SlotReport> incoming;           // the caller's slots above that, lowest first
  std::vector<SizeTerm> sum;                  // from the return address down
};

struct ParameterReport {
  std::string name;
  std::string location;           // as the code writes it: "rdi", "rsp+32", "rbp+16", "memory at rcx"
  std::optional<int32_t> offset;  // from rsp, if it is on the stack and always that far from there
};

struct FunctionReport {
  std::string name;
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  IdMap<VariableId, VariableReport> variables;  // its own, and then those of the functions that it has inlined
  std::vector<ParameterReport> parameters;
  std::string result;  // its register, "memory at rcx", or empty
  uint32_t nodeSize = 0;

  std::vector<uint8_t> code;
  std::vector<uint8_t> data;  // constants and jump tables
  uint32_t dataOffset = 0;    // from the start of the code
  std::vector<InstructionReport> instructions;
  FrameReport frame;
  std::vector<SafepointReport> safepoints;
  std::vector<Remark> remarks;  // in the order of their lines

  /// What decode::fieldsOf explains.
  std::span<const uint8_t> bytesOf(const InstructionReport& instruction) const {
    return std::span(code).subspan(instruction.offset, instruction.length);
  }
};

FunctionReport reportOn(const Compilation& compilation, FunctionId function,
                        decode::Syntax syntax = decode::Syntax::Intel);

}  // namespace spillway
