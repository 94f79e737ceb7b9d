#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/meta/lanes.h"
#include "core/program/program.h"
#include "core/stepper/machine.h"

namespace spillway::inspect {

/// Bits as a literal of their type, or in hexadecimal at its width.
std::string valueText(uint64_t bits, Type type, bool hexadecimal);

/// Each lane of a vector or each bit of a mask, number 0 first. Any other value is one lane.
std::vector<std::string> laneTexts(const WideBits& bits, Type type, bool hexadecimal);

/// An address as its hexadecimal distance from the start of the heap: "@18".
std::string heapAddressText(uint64_t address);

struct ObjectHeader {
  Type type = Type::None;
  uint32_t length = 0;
  uint64_t size = 0;
  uint64_t holds = 0;  // how often its monitor is held
};

/// Puts values into words, with the help of the heap as one machine has it.
class ValueReader {
 public:
  ValueReader(const program::Program& program, const stepper::Machine& machine)
      : program_(program), machine_(machine) {}

  /// A stepped run can stop anywhere, so an address may be stale, or its header half written. Then there is none.
  std::optional<ObjectHeader> headerAt(uint64_t address) const;

  /// "Node", "i32[4]".
  std::string nameOf(const ObjectHeader& header) const;

  /// "7", "[1, 2]", "0b0101" or "Node @18".
  std::string textOf(const WideBits& bits, Type type, bool hexadecimal = false) const;

  /// The first few elements of an array of scalars: "[1, 2, 3, …]".
  static std::string textOfElements(std::span<const uint8_t> bytes, Type element, bool hexadecimal = false);

 private:
  std::string textOfReference(uint64_t address) const;

  const program::Program& program_;
  const stepper::Machine& machine_;
};

}  // namespace spillway::inspect
