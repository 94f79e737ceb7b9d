#include "core/convention/calls.h"

namespace spillway::convention {

KeptBits keptBitsOf(Reg reg, const guest::Registers& registers) {
  return {registers[reg], classOf(reg) == RegisterClass::Vector ? registers.vector[numberOf(reg)][1] : 0};
}

const OpenCall& OpenCalls::holderOf(uint64_t address) const {
  const auto reaches = [&](size_t index) { return address < calls_[index].returnSlot + sizeof(uint64_t); };
  if (reaches(size() - 1)) return top();
  size_t first = 0;
  for (size_t end = size(); first + 1 < end;) {
    const size_t middle = first + (end - first) / 2;
    (reaches(middle) ? first : end) = middle;
  }
  return calls_[first];
}

std::optional<KeptBits> OpenCalls::displacedBy(CallId call, Reg reg) const {
  size_t first = 0;
  for (size_t end = changes_.size(); first < end;) {
    const size_t middle = first + (end - first) / 2;
    changes_[middle].call < call ? first = middle + 1 : end = middle;
  }
  for (size_t i = first; i < changes_.size() && changes_[i].call == call; ++i) {
    if (changes_[i].reg == reg) return changes_[i].atEntry;
  }
  return std::nullopt;
}

void OpenCalls::push(OpenCall call) {
  call.id = CallId{++count_};
  calls_.push(call);
}

OpenCall OpenCalls::pop(const guest::Registers& registers) {
  const OpenCall call = top();
  const size_t first = firstChangeOfTop();
  std::vector<Change> bequeathed;
  for (size_t i = first; i < changes_.size(); ++i) {
    if (keptBitsOf(changes_[i].reg, registers) != changes_[i].atEntry) bequeathed.push_back(changes_[i]);
  }
  changes_.truncate(first);
  calls_.pop();
  for (const Change& change : empty() ? std::vector<Change>() : bequeathed) {
    const size_t own = findChange(change.reg);
    if (own == kNoChange) changes_.push({top().id, change.reg, change.atEntry});
    if (own != kNoChange && changes_[own].atEntry == change.atEntry) changes_.own(own).last = Spot::None;
  }
  return call;
}

size_t OpenCalls::firstChangeOfTop() const {
  size_t first = changes_.size();
  while (first > 0 && changes_[first - 1].call == top().id) --first;
  return first;
}

size_t OpenCalls::findChange(Reg reg) const {
  const CallId id = top().id;
  for (size_t i = changes_.size(); i-- > 0;) {
    const Change& change = changes_[i];
    if (change.call != id) break;
    if (change.reg == reg) return i;
  }
  return kNoChange;
}

void OpenCalls::noteWrite(Reg reg, Spot writer, const guest::Registers& registers) {
  const KeptBits bits = keptBitsOf(reg, registers);
  const size_t index = findChange(reg);
  if (index == kNoChange) return changes_.push({top().id, reg, bits, writer, writer});
  Change& change = changes_.own(index);
  if (bits == change.atEntry || change.last == Spot::None) change.first = writer;
  change.last = writer;
}

bool OpenCalls::hasValueOfEntry(Reg reg, const guest::Registers& registers) const {
  const size_t index = findChange(reg);
  return index == kNoChange || changes_[index].atEntry == keptBitsOf(reg, registers);
}

std::vector<Change> OpenCalls::unrestored(const guest::Registers& registers) const {
  std::vector<Change> changes;
  for (size_t i = firstChangeOfTop(); i < changes_.size(); ++i) {
    const Change& change = changes_[i];
    if (change.last != Spot::None && keptBitsOf(change.reg, registers) != change.atEntry) changes.push_back(change);
  }
  return changes;
}

size_t OpenCalls::bytesBeyond(const OpenCalls& other) const {
  return calls_.bytesBeyond(other.calls_) + changes_.bytesBeyond(other.changes_);
}

}  // namespace spillway::convention
