#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "core/stepper/instruction.h"
#include "core/vm/image.h"

namespace spillway::stepper {

/// An image's instructions, each decoded when it is first reached and never again.
class Code {
 public:
  explicit Code(std::shared_ptr<const guest::Image> image)
      : image_(std::move(image)), index_(image_->bytes.size() / kChunkSize + 1) {}

  /// Where there is none that the stepper knows, it is one that raises the exception to say so.
  const Instruction& at(uint64_t address);

 private:
  static constexpr size_t kChunkSize = 256;
  using Chunk = std::array<const Instruction*, kChunkSize>;

  const Instruction& decode(size_t offset);

  std::shared_ptr<const guest::Image> image_;
  std::deque<Instruction> instructions_;

  // By offset. In chunks, so that a short run in a large image pays only for what it reaches.
  std::vector<std::unique_ptr<Chunk>> index_;
};

}  // namespace spillway::stepper
