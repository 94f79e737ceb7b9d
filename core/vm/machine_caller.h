#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/libc/arena.h"
#include "core/libc/caller.h"
#include "core/runtime/memory.h"
#include "core/runtime/outcome.h"
#include "core/runtime/witness.h"
#include "core/vm/image.h"

namespace spillway::vm {

/// Compiled code as the C library sees it, while rsp points at the call's return address. It finds the arguments by the
/// convention, and refuses only what the memory does, and a `free` that glibc would abort at.
class MachineCaller final : public libc::Caller {
 public:
  MachineCaller(const guest::Image& image, const guest::Registers& registers, guest::Memory& memory, libc::Arena& arena,
                const libc::CallSite& site);

  const libc::CallSite& site() const { return site_; }
  /// How the run ends, once something has been refused.
  const Outcome& refusal() const { return refusal_; }

  std::optional<libc::Argument> nextArgument(Type wanted) override;
  void narrowNextArgument(size_t size) override { narrowed_ = size; }
  bool takeArgumentsFrom(libc::Address list) override;

  bool read(libc::Address from, std::span<uint8_t> bytes) override;
  size_t peek(libc::Address from, std::span<uint8_t> bytes) override;
  bool write(libc::Address to, std::span<const uint8_t> bytes) override;
  bool copy(libc::Address to, libc::Address from, uint64_t size) override;
  bool fill(libc::Address to, uint8_t byte, uint64_t size) override;

  libc::Address allocate(uint64_t size, uint64_t alignment) override;
  std::optional<uint64_t> sizeOfBlock(libc::Address block) override;
  void release(libc::Address block) override { arena_.release(block, site_); }
  libc::Address resize(libc::Address block, uint64_t size) override;

  libc::Address addressOf(LibraryId data) override;
  bool tolerate(const std::string&) override { return true; }

 private:
  std::optional<uint64_t> nextInRegister(Type type, size_t used);
  std::optional<uint64_t> nextOnStack(size_t used);
  std::optional<uint64_t> nextInList(Type type, size_t used);
  size_t usedSizeOfNext(Type type);
  bool load(libc::Address from, std::span<uint8_t> bytes);
  size_t loadWithinPage(libc::Address from, std::span<uint8_t> bytes);
  bool store(libc::Address to, std::span<const uint8_t> bytes);
  bool couldFit(libc::Address start, uint64_t size);
  bool refuseAccess(std::string_view access, libc::Address address);

  const guest::Image& image_;
  const guest::Registers& registers_;
  guest::Memory& memory_;
  libc::Arena& arena_;
  libc::CallSite site_;
  guest::Witness* witness_;  // or null

  size_t generalCount_ = 0;
  size_t vectorCount_ = 0;
  size_t narrowed_ = 0;
  libc::Address nextOnStack_;
  std::optional<libc::Address> list_;
  Outcome refusal_;
};

}  // namespace spillway::vm
