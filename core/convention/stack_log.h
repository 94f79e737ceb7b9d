#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/base/shared_pages.h"
#include "core/convention/calls.h"
#include "core/convention/spot.h"

namespace spillway::convention {

/// What the run has shown of a byte of the stack. The bytes of one write have equal marks.
struct Mark {
  enum class Is : uint8_t {
    Value,
    ReturnAddress,
    SavedRegister,  // the caller's `reg`
    EntryValue,     // what the call was handed in `reg`, which is an argument's register
    Canary,
    Runtime,  // the library has written it, or a system call
  };

  Spot writer = Spot::None;
  CallId home = CallId::None;  // in whose part of the stack it lay then
  Is is = Is::Value;
  Reg reg = Reg::None;
  uint8_t start = 0;              // the low bits of the write's address
  bool isOwn : 1 = false;         // an assembly instruction of that same call has written it
  bool isBelowRsp : 1 = false;    // when it was written
  bool isExposed : 1 = false;     // it has since lain beyond the red zone, or below rsp at a call
  bool isArgument : 1 = false;    // a callee has read it, just above its return address
  bool isOverCanary : 1 = false;  // it has taken the place of one

  bool operator==(const Mark&) const = default;
};

/// The marks of the whole stack.
class StackLog {
 public:
  explicit StackLog(guest::MemoryRange stack) : stack_(stack) {}

  guest::MemoryRange range() const { return stack_; }

  /// A byte that nobody has written has one with no home.
  Mark at(uint64_t address) const;
  /// The first address above this one, up to `end`, whose mark may be another.
  uint64_t endOfGrain(uint64_t address, uint64_t end) const;

  /// The range must lie within the stack.
  template <class Edit>
  void edit(guest::MemoryRange range, Edit editMark) {
    for (uint64_t address = range.address; address < range.end();) {
      const uint64_t offset = address % kPageBytes;
      const uint64_t size = std::min(range.end() - address, kPageBytes - offset);
      Page& page = pages_.own(pageOf(address));
      page.refineFor(offset | size);
      for (uint64_t i = offset >> page.shift; i < (offset + size) >> page.shift; ++i) editMark(page.marks[i]);
      address += size;
    }
  }

  size_t bytesBeyond(const StackLog& other) const;

 private:
  static constexpr uint64_t kPageBytes = 1024;

  /// A deep recursion writes megabytes, nearly all in whole words. So a page's marks are as coarse as its writes allow.
  struct Page {
    unsigned shift = 3;
    std::vector<Mark> marks = std::vector<Mark>(kPageBytes >> shift);

    void refineFor(uint64_t boundaries);
  };

  size_t pageOf(uint64_t address) const { return static_cast<size_t>((stack_.end() - 1 - address) / kPageBytes); }

  guest::MemoryRange stack_;
  SharedPages<Page> pages_;  // from the top down
};

}  // namespace spillway::convention
