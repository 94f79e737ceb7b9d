#include "core/inspect/run/heap_view.h"

#include <algorithm>
#include <map>

#include "core/inspect/run/runtime_events.h"
#include "core/meta/object_layout.h"

namespace spillway::inspect {
namespace {

constexpr size_t kObjectsFromStart = 128;
constexpr size_t kObjectsFromRoot = 8;
constexpr size_t kMostFields = 16;

using Headers = std::map<uint64_t, ObjectHeader>;

std::vector<Root> innermostRoots(const RunState& state) {
  std::vector<Root> roots;
  const size_t count = state.activations().size();
  for (size_t call = count; call-- > 0 && count - call <= HeapView::kMostCalls;) {
    for (Root& root : rootsOf(state, call)) roots.push_back(std::move(root));
  }
  return roots;
}

/// Objects lie without gaps, so each leads to the next.
void walk(uint64_t address, size_t count, const RunState& state, Headers& found) {
  for (; count > 0; --count) {
    const std::optional<ObjectHeader> header = headerAt(state, address);
    if (!header) return;
    found.emplace(address, *header);
    address += header->size;
  }
}

class ObjectReader {
 public:
  ObjectReader(const RunState& state, uint64_t address, const ObjectHeader& header)
      : state_(state), address_(address), header_(header) {}

  HeapEntry read() const {
    HeapEntry entry = {HeapEntry::Is::Object, address_, header_.size, header_};
    entry.header = {fieldAt(Is::Mark, kMarkOffset, Type::I64), fieldAt(Is::Class, kClassOffset, Type::I64)};
    if (isArray(header_.type)) {
      readElements(entry);
    } else {
      readFields(entry);
    }
    return entry;
  }

 private:
  using Is = HeapField::Is;

  HeapField fieldAt(Is is, uint64_t offset, Type type) const {
    const stepper::Memory& memory = state_.machine().memory();
    HeapField field = {is, static_cast<uint32_t>(offset), address_ + offset, type};
    if (memory.wasWritten(field.address)) field.bits = memory.bits(field.address, sizeOf(type));
    return field;
  }

  void readElements(HeapEntry& entry) const {
    entry.header.push_back(fieldAt(Is::Length, kLengthOffset, Type::I32));
    entry.hasMoreFields = header_.length > kMostFields;
    for (uint32_t i = 0; i < header_.length && i < kMostFields; ++i)
      entry.fields.push_back(fieldAt(Is::Element, offsetOfElement(header_.type, i), elementOf(header_.type)));
  }

  void readFields(HeapEntry& entry) const {
    for (const program::Field& field : state_.program().classOf(header_.type).fields)
      entry.fields.push_back(fieldAt(Is::Field, field.offset, field.type));
    std::sort(entry.fields.begin(), entry.fields.end(),
              [](const auto& a, const auto& b) { return a.offset < b.offset; });
    entry.hasMoreFields = entry.fields.size() > kMostFields;
    entry.fields.resize(std::min(entry.fields.size(), kMostFields));
  }

  const RunState& state_;
  uint64_t address_;
  ObjectHeader header_;
};

}  // namespace

HeapView::HeapView(const Debugger& debugger) : roots(innermostRoots(debugger.state())) {
  const RunState& state = debugger.state();
  const Heap& heap = state.machine().vm().heap();
  start = heap.start();
  top = Heap::tlabTop(state.machine().memory());
  tlabEnd = Heap::tlabEnd(state.machine().memory());
  limit = heap.limit();

  Headers headers;
  walk(start, kObjectsFromStart, state, headers);
  for (const Root& root : roots) walk(root.target, kObjectsFromRoot, state, headers);

  uint64_t next = start;
  const auto skipTo = [&](uint64_t address) {
    const auto is = headerAt(state, next) ? HeapEntry::Is::Omitted : HeapEntry::Is::Unfinished;
    if (next < address) entries.push_back({is, next, address - next});
  };
  for (const auto& [address, header] : headers) {
    // An object that is being made may still have the header of an earlier one, and so another size.
    if (address < next) continue;
    skipTo(address);
    entries.push_back(ObjectReader(state, address, header).read());
    next = address + header.size;
  }
  skipTo(top);

  if (!justCollected(debugger)) return;
  for (const MovedObject& move : heap.lastRelocations()) {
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
