#pragma once

#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/libc/library.h"

namespace spillway::libc {

/// Calls the library on the test's own memory, so that one set of arguments serves it and the host's library alike.
class HostCaller final : public Caller {
 public:
  explicit HostCaller(std::string input = "") : library(Input(std::move(input))) {}
  HostCaller(const HostCaller&) = delete;
  HostCaller& operator=(const HostCaller&) = delete;
  ~HostCaller() override {
    for (const auto& [block, size] : blocks) std::free(at(block));
  }

  template <class... Values>
  Reply start(std::string_view name, Values... values) {
    arguments_ = {argumentOf(values)...};
    error() = 0;
    return library.call(librarySymbolNamed(name).value(), *this, output);
  }

  template <class Value = int, class... Values>
  Value call(std::string_view name, Values... values) {
    const Reply reply = start(name, values...);
    require(reply.is == Reply::Is::Returned, "the library has not returned");
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): it may be a pointer.
    std::memcpy(static_cast<void*>(&value), &reply.value, sizeof(Value));
    return value;
  }

  template <class Value>
  Value& data(std::string_view name) {
    return *reinterpret_cast<Value*>(at(addressOf(*librarySymbolNamed(name))));
  }
  int& error() { return data<int>("errno"); }
  void* stream(const std::string& name) { return &data<char>("_IO_2_1_" + name + "_"); }

  static uint8_t* at(Address address) { return reinterpret_cast<uint8_t*>(address); }

  Library library;
  Output output;
  std::vector<std::string> complaints;
  std::map<Address, uint64_t> blocks;

 private:
  template <class Value>
  static Argument argumentOf(Value value) {
    if constexpr (std::is_pointer_v<Value>) {
      return {Type::Ptr, reinterpret_cast<uint64_t>(value)};
    } else if constexpr (std::is_null_pointer_v<Value>) {
      return {Type::Ptr};
    } else if constexpr (std::is_same_v<Value, double>) {
      return {Type::F64, bitCast<uint64_t>(value)};
    } else if constexpr (std::is_same_v<Value, float>) {
      return {Type::F32, bitCast<uint32_t>(value)};
    } else {
      return {sizeof value == 8 ? Type::I64 : Type::I32, static_cast<uint64_t>(value)};
    }
  }

  std::optional<Argument> nextArgument(Type) override {
    if (arguments_.empty()) return Argument{};
    const Argument next = arguments_.front();
    arguments_.pop_front();
    return next;
  }
  bool takeArgumentsFrom(Address) override { return true; }

  bool read(Address from, std::span<uint8_t> bytes) override {
    return copy(reinterpret_cast<Address>(bytes.data()), from, bytes.size());
  }
  // So AddressSanitizer sees any byte that is read without need.
  size_t peek(Address, std::span<uint8_t>) override { return 0; }
  bool write(Address to, std::span<const uint8_t> bytes) override {
    return copy(to, reinterpret_cast<Address>(bytes.data()), bytes.size());
  }
  bool copy(Address to, Address from, uint64_t size) override {
    if (to == 0 || from == 0) return false;
    std::memmove(at(to), at(from), size);
    return true;
  }
  bool fill(Address to, uint8_t byte, uint64_t size) override {
    std::memset(at(to), byte, size);
    return true;
  }

  Address allocate(uint64_t size, uint64_t alignment) override {
    const auto block = reinterpret_cast<Address>(std::aligned_alloc(alignment, roundUp(size + 1, alignment)));
    blocks[block] = size;
    return block;
  }
  std::optional<uint64_t> sizeOfBlock(Address block) override {
    return blocks.contains(block) ? std::optional(blocks[block]) : std::nullopt;
  }
  void release(Address block) override {
    blocks.erase(block);
    std::free(at(block));
  }
  Address resize(Address block, uint64_t size) override {
    const Address moved = allocate(size, kLeastAlignment);
    copy(moved, block, std::min(size, blocks[block]));
    release(block);
    return moved;
  }

  Address addressOf(LibraryId item) override { return reinterpret_cast<Address>(data_.data()) + symbolOf(item).offset; }
  bool tolerate(const std::string& complaint) override {
    complaints.push_back(complaint);
    return true;
  }

  std::deque<Argument> arguments_;
  std::vector<uint64_t> data_ = std::vector<uint64_t>(kLibraryDataBytes / sizeof(uint64_t));
};

}  // namespace spillway::libc
