// The C library in a judged run. Each thing that it does for the program is judged as the program's own.

#include <algorithm>
#include <array>
#include <utility>

#include "core/interp/judge/judge.h"

namespace spillway::interp {

class Judge::LibraryCaller final : public libc::Caller {
 public:
  LibraryCaller(Judge& judge, LibraryId function, std::span<const Passed> arguments)
      : judge_(judge),
        memory_(judge.memory_),
        arguments_(arguments),
        all_(arguments),
        outer_(std::exchange(judge.inLibrary_, function)) {}
  LibraryCaller(const LibraryCaller&) = delete;
  LibraryCaller& operator=(const LibraryCaller&) = delete;
  ~LibraryCaller() override { judge_.inLibrary_ = outer_; }

  std::optional<libc::Argument> nextArgument(Type wanted) override {
    if (taken_ == arguments_.size()) return libc::Argument();
    const auto number = static_cast<int64_t>(taken_);
    const Passed& argument = arguments_[taken_++];
    if (argument.type.isAggregate()) {
      judge_.accuse(
          {.is = Violation::Is::WrongArgument, .offset = number, .passed = argument.type, .wanted = {wanted}});
      return std::nullopt;
    }
    if (argument.shadow.isSet()) return libc::Argument{argument.type.type, argument.bits[0]};
    judge_.accuse(
        {.is = Violation::Is::UnsetValue, .use = Use::Argument, .offset = number, .origin = argument.shadow.origin});
    return std::nullopt;
  }

  bool takeArgumentsFrom(libc::Address list) override {
    const Place place = reach(list, judge_.sizeOfVaList(), Use::Write);
    if (!place) return false;
    const uint64_t cursor = judge_.cursorIn(place);
    // C does not say how far the list has gone afterwards.
    std::fill_n(place.bytes(), sizeof cursor, 0);
    const std::optional<std::span<const Passed>> left = judge_.argumentsFrom(cursor);
    arguments_ = left.value_or(std::span<const Passed>());
    taken_ = 0;
    return left.has_value();
  }

  bool read(libc::Address from, std::span<uint8_t> bytes) override {
    const Place place = reach(from, bytes.size(), Use::Read);
    if (!place) return false;
    if (const size_t set = place.unset().setPrefix(place.offset, bytes.size()); set < bytes.size()) {
      judge_.accuse({.is = Violation::Is::UnsetMemory,
                     .object = static_cast<const ObjectFacts&>(*place.object),
                     .offset = static_cast<int64_t>(place.offset + set),
                     .origin = place.unset().originAt(place.offset + set)});
      return false;
    }
    std::copy_n(place.bytes(), bytes.size(), bytes.begin());
    return true;
  }

  size_t peek(libc::Address from, std::span<uint8_t> bytes) override {
    const Place place = memory_.reach(pointerAt(from), 1, Use::Read);
    if (!place) return 0;
    const size_t there = std::min<size_t>(bytes.size(), place.object->size - place.offset);
    const size_t count = place.unset().setPrefix(place.offset, there);
    std::copy_n(place.bytes(), count, bytes.begin());
    charge(count);
    return count;
  }

  bool write(libc::Address to, std::span<const uint8_t> bytes) override {
    const Place place = reachToSet(to, bytes.size());
    if (place) std::copy(bytes.begin(), bytes.end(), place.bytes());
    return static_cast<bool>(place);
  }

  bool copy(libc::Address to, libc::Address from, uint64_t size) override {
    const Place source = reach(from, size, Use::Read);
    const Place target = source ? reach(to, size, Use::Write) : Place();
    if (target) judge_.transfer(target, source.object->contents, source.offset, static_cast<size_t>(size));
    return static_cast<bool>(target);
  }

  bool fill(libc::Address to, uint8_t byte, uint64_t size) override {
    const Place place = reachToSet(to, size);
    if (place) std::fill_n(place.bytes(), size, byte);
    return static_cast<bool>(place);
  }

  libc::Address allocate(uint64_t size, uint64_t alignment) override {
    const RawObject* block = memory_.allocate(size, alignment, judge_.now());
    charge(block != nullptr ? size : 0);
    return block != nullptr ? block->start : 0;
  }

  std::optional<uint64_t> sizeOfBlock(libc::Address block) override {
    if (const RawObject* found = memory_.startingAt(pointerAt(block), Use::Free)) return found->size;
    judge_.accuse(memory_.explain(pointerAt(block), 0, Use::Free));
    return std::nullopt;
  }

  void release(libc::Address block) override { memory_.free(*memory_.objects().at(block), judge_.now()); }

  libc::Address resize(libc::Address block, uint64_t size) override {
    RawObject& old = *memory_.objects().at(block);
    const uint64_t growth = size - std::min<uint64_t>(size, old.size);
    const RawObject* successor = memory_.resize(old, size, judge_.now());
    charge(successor != nullptr ? growth : 0);
    return successor != nullptr ? successor->start : 0;
  }

  libc::Address addressOf(LibraryId data) override { return memory_.addressOf({Symbol::Is::Library, indexOf(data)}); }

  bool tolerate(const std::string& complaint) override {
    judge_.accuse({.is = Violation::Is::Complaint, .complaint = complaint});
    return false;
  }

 private:
  void charge(uint64_t bytes) { judge_.spent_ += 1 + bytes / 32; }

  // The library has only addresses. One that is a stray's, and no other argument's, must have come from that stray.
  Pointer pointerAt(libc::Address address) const {
    std::optional<ObjectNumber> home;
    for (const Passed& argument : all_) {
      if (ObjectTable::numberAt(argument.bits[0]) != ObjectTable::numberAt(address)) continue;
      home = !home || home == argument.shadow.home ? argument.shadow.home : kNo<ObjectNumber>;
    }
    return {address, home == std::nullopt ? kNo<ObjectNumber> : *home};
  }

  Place reach(libc::Address address, uint64_t size, Use use) {
    const Place place = judge_.reach(pointerAt(address), size, use);
    if (place) charge(size);
    return place;
  }

  Place reachToSet(libc::Address address, uint64_t size) {
    const Place place = reach(address, size, Use::Write);
    if (place) place.unset().markSet(place.offset, static_cast<size_t>(size));
    return place;
  }

  Judge& judge_;
  CheckedMemory& memory_;
  std::span<const Passed> arguments_;
  size_t taken_ = 0;
  std::span<const Passed> all_;  // of the call itself
  LibraryId outer_;
};

std::optional<Judge::Passed> Judge::callLibrary(LibraryId function, std::span<const Passed> arguments) {
  LibraryCaller caller(*this, function, arguments);
  return obey(function, library_.call(function, caller, world_->output));
}

std::optional<Judge::Passed> Judge::resumeLibrary(LibraryId function, int32_t order) {
  LibraryCaller caller(*this, function, {});
  return obey(function, library_.resume(order, caller, world_->output));
}

std::optional<Judge::Passed> Judge::obey(LibraryId function, libc::Reply reply) {
  static const Prototype kComparison = {{{Type::Ptr}, {Type::Ptr}}, {Type::I32}};
  while (reply.is == libc::Reply::Is::Compares) {
    const std::optional<ObjectFacts> callee = calleeAt({reply.value}, kComparison, kNo<VariableId>);
    if (!callee) return std::nullopt;
    if (callee->is == ObjectFacts::Is::LibraryFunction) {
      reply = compareInLibrary(function, LibraryId{callee->subject}, reply);
      continue;
    }
    if (enter(FunctionId{callee->subject}, {.comparesFor = function})) {
      gathered_.assign(reply.compared.begin(), reply.compared.end());
      assignGathered(this->function().ownParameters());
    }
    return std::nullopt;
  }
  if (reply.is == libc::Reply::Is::Ended) end(library_.ending());
  if (reply.is != libc::Reply::Is::Returned) return std::nullopt;
  const Type type = symbolOf(function).result;
  Passed result = {{type}, cutTo(type, {reply.value})};
  if (presentStatement().op == Op::Tail) return result;
  receive(result, {});
  return std::nullopt;
}

// As in `qsort(words, n, 16, strcmp)`. No function of this type makes comparisons in its turn.
libc::Reply Judge::compareInLibrary(LibraryId function, LibraryId comparison, const libc::Reply& request) {
  const std::array<Passed, 2> elements = {{{{Type::Ptr}, {request.compared[0]}}, {{Type::Ptr}, {request.compared[1]}}}};
  LibraryCaller comparer(*this, comparison, elements);
  const libc::Reply order = library_.call(comparison, comparer, world_->output);
  if (order.is != libc::Reply::Is::Returned) return order;
  LibraryCaller sorter(*this, function, {});
  return library_.resume(static_cast<int32_t>(order.value), sorter, world_->output);
}

}  // namespace spillway::interp
