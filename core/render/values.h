#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/inspect/run/heap_view.h"

/// The words for what a run holds, which are the same in the page and in `trace`.
namespace spillway::render {

/// "7", "[1, 2]", "0b0101", "Node @18", or "Point {x: 1, y: 2}" for an object that was never allocated.
std::string textOf(const inspect::RunState& state, const inspect::Value& value, bool hexadecimal = false);

/// Its value as its source would write it, or else why there is none.
std::string textOf(const inspect::RunState& state, const inspect::VariableState& variable, bool hexadecimal = false);

/// "not yet assigned", "optimised away".
std::string_view wordsFor(inspect::Presence presence);

/// Each lane of a vector or each bit of a mask, number 0 first. Any other value is one lane.
std::vector<std::string> laneTexts(const WideBits& bits, Type type, bool hexadecimal);

/// "rdi", "rsp+8" from where rsp is at present, "@28" in the heap, "constant", "virtual" or "interpreter".
std::string textOf(const inspect::RunState& state, const inspect::Storage& storage);
std::vector<std::string> locationTexts(const inspect::RunState& state, const inspect::VariableState& variable);

/// The same, but in the interpreter the part of its frame.
std::string placeOf(const inspect::RunState& state, const inspect::Root& root);

/// Each once: "n", or "&v" for the address by which v is passed.
std::vector<std::string> namesOf(const std::vector<inspect::Owner>& owners);
/// "n, old".
std::string textOf(const std::vector<inspect::Owner>& owners);

/// "compiled", "inlined" or "interpreted".
std::string_view nameOf(inspect::Frame::Is is);

/// "local", "array", "operand", "thrown" or "lock".
std::string_view nameOf(inspect::FramePart part);

/// An address as its hexadecimal distance from the start of the heap: "@18".
std::string heapAddressText(const inspect::RunState& state, uint64_t address);

/// "Node", "i32[4]".
std::string nameOf(const program::Program& program, const inspect::ObjectHeader& object);

/// "mark", "next", "[2]".
std::string nameOf(const program::Program& program, const inspect::ObjectHeader& object,
                   const inspect::HeapField& field);

/// A reference is just its address, and what was never written is "??".
std::string textOf(const inspect::RunState& state, const inspect::HeapField& field);

/// "fib, line 21" for a return address in the code, "outside" for where the outermost call returns to, "the
/// interpreter", or else nothing.
std::string returnAddressText(const inspect::RunState& state, uint64_t address);

}  // namespace spillway::render
