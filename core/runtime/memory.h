#pragma once

#include <cstdint>
#include <cstring>
#include <span>

#include "core/runtime/layout.h"

namespace spillway::guest {

class Witness;

/// Guest memory as the runtime reaches it. Each engine has its own.
class Memory {
 public:
  explicit Memory(const Layout& layout) : layout_(layout) {}
  virtual ~Memory() = default;

  const Layout& layout() const { return layout_; }

  // Both fail, and do nothing, if a byte is out of reach.
  virtual bool read(uint64_t address, std::span<uint8_t> bytes) const = 0;
  virtual bool write(uint64_t address, std::span<const uint8_t> bytes) = 0;

  /// Nothing will read these bytes before writing them, so they need not be kept.
  virtual void discard(uint64_t /*address*/, uint64_t /*size*/) {}

  /// Who is to be told what the C library uses, if anyone.
  virtual Witness* witness() const { return nullptr; }

  // The rest are for addresses that are known to be good. Out of reach, they read zeros and write nothing.

  uint64_t word(uint64_t address) const {
    uint64_t value = 0;
    if (isInWindow(address, sizeof value)) {
      std::memcpy(&value, inWindow(address), sizeof value);
      return value;
    }
    return bits(address, sizeof value);
  }

  void setWord(uint64_t address, uint64_t value) {
    if (!isInWindow(address, sizeof value)) return setBits(address, sizeof value, value);
    std::memcpy(inWindow(address), &value, sizeof value);
  }

  /// A value of up to eight bytes, zero-extended.
  uint64_t bits(uint64_t address, size_t size) const;
  void setBits(uint64_t address, size_t size, uint64_t value);

  /// These take whole words.
  void copy(uint64_t to, uint64_t from, uint64_t size);
  void fillWords(uint64_t address, uint64_t size, uint64_t value);

 protected:
  /// Says that some of the guest's memory is plain memory of the host. The collector then needs no call for each word.
  void openWindow(uint64_t address, std::span<uint8_t> bytes) {
    windowAddress_ = address;
    window_ = bytes;
  }

 private:
  bool isInWindow(uint64_t address, uint64_t size) const {
    return MemoryRange{windowAddress_, window_.size()}.contains({address, size});
  }
  uint8_t* inWindow(uint64_t address) const { return window_.data() + (address - windowAddress_); }

  Layout layout_;
  uint64_t windowAddress_ = 0;
  std::span<uint8_t> window_;
};

}  // namespace spillway::guest
