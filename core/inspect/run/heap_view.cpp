#include "core/inspect/run/heap_view.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/inspect/run/runtime_events.h"
#include "core/meta/object_layout.h"

namespace spillway::inspect {
namespace {

constexpr size_t kObjectsFromStart = 128;
constexpr size_t kObjectsFromRoot = 8;
constexpr size_t kMostFields = 16;
constexpr size_t kMostFramesSearched = 32;

using Headers = std::map<uint64_t, ObjectHeader>;

class RootFinder {
 public:
  explicit RootFinder(const Debugger& debugger) : debugger_(debugger) {}

  std::vector<HeapRoot> find() {
    const size_t count = debugger_.frameCount();
    for (const RegisterState& state : debugger_.registers()) {
      if (isReference(state.type)) add(state.owner, std::string(nameOf(state.reg)), state.bits, count - 1);
    }
    for (size_t depth = count; depth-- > 0 && count - depth <= kMostFramesSearched;) addFrame(depth);
    return std::move(roots_);
  }

 private:
  void addFrame(size_t depth) {
    const FrameState frame = debugger_.frameAt(depth);
    const uint64_t rsp = debugger_.timeline().now().registers()[Reg::Rsp];
    for (const SlotState& state : frame.slots) {
      if (!state.isAllocated || !state.owner || !isReference(state.owner->type)) continue;
      add(state.owner, fmt::format("rsp+{}", state.address - rsp), debugger_.cellOf(state).bits, depth);
    }
    for (const InterpretedValue& value : frame.values) {
      if (isReference(value.type)) add(value.owner, std::string(nameOf(value.part)), value.bits[0], depth);
    }
  }

  void add(const std::optional<Owner>& owner, std::string place, uint64_t target, size_t depth) {
    if (!debugger_.reader().headerAt(target)) return;
    const FunctionId function = debugger_.placeOf(owner ? owner->depth : depth).function;
    roots_.push_back({owner ? owner->name : "", std::move(place), function, target});
  }

  const Debugger& debugger_;
  std::vector<HeapRoot> roots_;
};

/// Objects lie without gaps, so each leads to the next.
void walk(uint64_t address, size_t count, const ValueReader& reader, Headers& found) {
  for (; count > 0; --count) {
    const std::optional<ObjectHeader> header = reader.headerAt(address);
    if (!header) return;
    found.emplace(address, *header);
    address += header->size;
  }
}

class ObjectReader {
 public:
  ObjectReader(const Debugger& debugger, uint64_t address, const ObjectHeader& header)
      : debugger_(debugger), memory_(debugger.timeline().now().memory()), address_(address), header_(header) {}

  HeapEntry read() const {
    HeapEntry entry = {HeapEntry::Is::Object, address_, header_.size, debugger_.reader().nameOf(header_)};
    entry.header = {fieldAt(kMarkOffset, "mark", Type::I64), fieldAt(kClassOffset, "class", Type::I64)};
    entry.header.back().value = debugger_.compilation().program().nameOf(header_.type);
    isArray(header_.type) ? readElements(entry) : readFields(entry);
    return entry;
  }

 private:
  HeapField fieldAt(uint64_t offset, std::string name, Type type) const {
    HeapField field = {std::move(name), "??", address_ + offset, sizeOf(type)};
    if (!memory_.wasWritten(field.address)) return field;
    const uint64_t bits = memory_.bits(field.address, field.size);
    if (isReference(type)) field.target = bits;
    field.value = field.target != 0 ? heapAddressText(bits) : debugger_.reader().textOf({bits}, type);
    return field;
  }

  void readElements(HeapEntry& entry) const {
    entry.header.push_back(fieldAt(kLengthOffset, "length", Type::I32));
    entry.hasMoreFields = header_.length > kMostFields;
    for (uint32_t i = 0; i < header_.length && i < kMostFields; ++i)
      entry.fields.push_back(
          fieldAt(offsetOfElement(header_.type, i), fmt::format("[{}]", i), elementOf(header_.type)));
  }

  void readFields(HeapEntry& entry) const {
    std::vector<program::Field> fields = debugger_.compilation().program().classOf(header_.type).fields;
    std::sort(fields.begin(), fields.end(), [](const auto& a, const auto& b) { return a.offset < b.offset; });
    entry.hasMoreFields = fields.size() > kMostFields;
    fields.resize(std::min(fields.size(), kMostFields));
    for (const program::Field& field : fields)
      entry.fields.push_back(fieldAt(field.offset, std::string(field.name), field.type));
  }

  const Debugger& debugger_;
  const stepper::Memory& memory_;
  uint64_t address_;
  ObjectHeader header_;
};

}  // namespace

HeapView::HeapView(const Debugger& debugger) : roots(RootFinder(debugger).find()) {
  const stepper::Machine& now = debugger.timeline().now();
  const Heap& heap = now.vm().heap();
  start = heap.start();
  top = Heap::tlabTop(now.memory());
  tlabEnd = Heap::tlabEnd(now.memory());
  limit = heap.limit();

  Headers headers;
  walk(start, kObjectsFromStart, debugger.reader(), headers);
  for (const HeapRoot& root : roots) walk(root.target, kObjectsFromRoot, debugger.reader(), headers);

  uint64_t next = start;
  const auto skipTo = [&](uint64_t address) {
    const auto is = debugger.reader().headerAt(next) ? HeapEntry::Is::Omitted : HeapEntry::Is::Unfinished;
    if (next < address) entries.push_back({is, next, address - next});
  };
  for (const auto& [address, header] : headers) {
    // A dead variable may point into the middle of an object, at what looks like a header.
    if (address < next) continue;
    skipTo(address);
    entries.push_back(ObjectReader(debugger, address, header).read());
    next = address + header.size;
  }
  skipTo(top);

  if (!justCollected(debugger)) return;
  for (const Relocation& move : heap.lastRelocations()) {
    if (const std::optional<size_t> index = find(move.to)) entries[*index].movedFrom = move.from;
  }
}

std::optional<size_t> HeapView::find(uint64_t address) const {
  const auto found = std::partition_point(entries.begin(), entries.end(),
                                          [address](const HeapEntry& entry) { return entry.address < address; });
  if (found == entries.end() || found->address != address || found->is != HeapEntry::Is::Object) return std::nullopt;
  return found - entries.begin();
}

}  // namespace spillway::inspect
