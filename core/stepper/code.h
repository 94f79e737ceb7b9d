#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "core/stepper/instruction.h"
#include "core/vm/image.h"

namespace spillway::stepper {

/// One version of the guest's code, whose instructions are each decoded when first reached.
///
/// A change makes another version, and leaves this one to the machines that have not got that far. So what has been
/// decoded is never out of date, and no step has to ask.
class Code {
 public:
  explicit Code(const std::shared_ptr<const guest::Image>& image);

  /// With these bytes at `address`, which may lie beyond the end. A gap is filled with `int3`.
  Code with(uint64_t address, std::span<const uint8_t> bytes) const;

  guest::MemoryRange range() const { return {start_, bytes_->size()}; }
  std::span<const uint8_t> bytes() const { return *bytes_; }

  /// Where there is none that the stepper knows, it is one that raises the exception to say so.
  const Instruction& at(uint64_t address) const;

  size_t bytesUsed() const { return bytes_->size() + sizeof(Instruction) * instructions_.size(); }

 private:
  using Bytes = std::vector<uint8_t>;
  static constexpr size_t kChunkSize = 256;
  using Chunk = std::array<const Instruction*, kChunkSize>;

  Code(uint64_t start, std::shared_ptr<const Bytes> bytes) : start_(start), bytes_(std::move(bytes)) {}

  const Instruction& decode(size_t offset) const;

  uint64_t start_;
  std::shared_ptr<const Bytes> bytes_;
  mutable std::deque<Instruction> instructions_;

  // By offset. In chunks, so that a short run in a large image pays only for what it reaches.
  mutable std::vector<std::unique_ptr<Chunk>> index_;
};

}  // namespace spillway::stepper
