#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "core/amd64/convention.h"
#include "core/convention/effects.h"
#include "core/vm/image.h"

namespace spillway::convention {

struct KnownInstruction : Effects {
  const CodeRecord* function = nullptr;

  bool isAssembly() const { return function != nullptr && function->isAssembly; }
};

/// What is true of a program's code at every step, and so is shared by all copies of a run.
class Atlas {
 public:
  explicit Atlas(std::shared_ptr<const guest::Image> image);

  const guest::Image& image() const { return *image_; }
  const guest::Layout& layout() const { return image_->layout; }
  const amd64::Convention& convention() const { return convention_; }
  /// How many bytes below rsp a function may count on.
  uint64_t redZone() const;

  /// Where there is no instruction, it is one without effects.
  const KnownInstruction& instructionAt(uint64_t address) {
    const uint64_t offset = address - layout().code;
    return offset < index_.size() && index_[offset] != nullptr ? *index_[offset] : learn(address);
  }

  /// The program's function that holds an address, or null.
  const CodeRecord* functionAt(uint64_t address) const { return image_->recordAt(address); }
  /// The library's function that starts there, or null.
  const LibrarySymbol* libraryFunctionAt(uint64_t address) const;
  /// Whether an address is the library's, or of another file than this function's.
  bool isForeign(uint64_t address, const CodeRecord& function) const;

  /// Those in which the function that starts at an address may have left its result.
  RegisterSet resultRegistersOf(uint64_t function) const;

 private:
  const KnownInstruction& learn(uint64_t address);

  std::shared_ptr<const guest::Image> image_;
  const amd64::Convention& convention_;
  KnownInstruction none_;
  std::deque<KnownInstruction> instructions_;
  std::vector<const KnownInstruction*> index_;  // by offset
};

}  // namespace spillway::convention
