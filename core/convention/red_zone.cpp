#include "core/convention/red_zone.h"

#include <algorithm>
#include <utility>

namespace spillway::convention {

void RedZone::noteOwnWrite(guest::MemoryRange bytes, uint64_t rsp, Spot writer, CallId call, StackLog& log) {
  const uint64_t limit = log.range().contains(rsp) ? rsp - size_ : 0;
  expose(bytes.address, std::min(bytes.end(), limit), {.call = call, .exposer = writer}, log);
  lowest_ = std::min(lowest_, std::max(bytes.address, limit));
}

void RedZone::catchUp(uint64_t address, CallId call, StackLog& log) {
  if (address < limit_) exposeBelow(std::exchange(limit_, 0), {.call = call, .exposer = exposer_}, log);
}

void RedZone::noteCall(uint64_t rsp, Spot site, CallId call, StackLog& log) {
  catchUp(0, call, log);
  exposeBelow(rsp, {.call = call, .exposer = site, .isAtCall = true}, log);
  lowest_ = UINT64_MAX;
}

void RedZone::noteReturn(uint64_t rsp, CallId call) {
  exposures_.truncate(firstOf(call));
  lowest_ = rsp;
  limit_ = 0;
}

void RedZone::exposeBelow(uint64_t limit, const Exposure& pattern, StackLog& log) {
  expose(std::max(lowest_, log.range().address), std::min(limit, log.range().end()), pattern, log);
  lowest_ = std::max(lowest_, limit);
}

void RedZone::expose(uint64_t first, uint64_t end, Exposure pattern, StackLog& log) {
  for (uint64_t address = first; address < end;) {
    const Mark mark = log.at(address);
    const auto isAlike = [&](Mark other) {
      other.start = mark.start;
      return other == mark;
    };
    pattern.bytes.address = address;
    for (; address < end && isAlike(log.at(address)); ++effort_) address = log.endOfGrain(address, end);
    if (mark.home != pattern.call || !mark.isOwn || mark.isExposed) continue;
    pattern.bytes.size = address - pattern.bytes.address;
    pattern.writer = mark.writer;
    pattern.wasBelowRsp = mark.isBelowRsp;
    log.edit(pattern.bytes, [](Mark& each) { each.isExposed = true; });
    add(pattern);
  }
}

void RedZone::add(const Exposure& exposure) {
  size_t kept = firstOf(exposure.call);
  const size_t oldest = exposures_.size() - kept == kMostPerCall ? kept + 1 : kept;
  for (size_t i = oldest; i < exposures_.size(); ++i) {
    const Exposure earlier = exposures_[i];
    if (!exposure.bytes.contains(earlier.bytes)) exposures_.own(kept++) = earlier;
  }
  exposures_.truncate(kept);
  exposures_.push(exposure);
}

size_t RedZone::firstOf(CallId call) const {
  size_t first = exposures_.size();
  while (first > 0 && exposures_[first - 1].call == call) --first;
  return first;
}

std::optional<Exposure> RedZone::find(guest::MemoryRange bytes, CallId call, const StackLog& log) const {
  for (size_t i = exposures_.size(); i-- > 0 && exposures_[i].call == call;) {
    Exposure exposure = exposures_[i];
    if (!exposure.bytes.overlaps(bytes)) continue;
    const auto isLost = [&](uint64_t address) { return log.at(address).home != call || log.at(address).isExposed; };
    const uint64_t end = std::min(bytes.end(), exposure.bytes.end());
    uint64_t first = std::max(bytes.address, exposure.bytes.address);
    while (first < end && !isLost(first)) ++first;
    if (first == end) continue;
    exposure.bytes = {first, 1};
    while (exposure.bytes.end() < end && isLost(exposure.bytes.end())) ++exposure.bytes.size;
    return exposure;
  }
  return std::nullopt;
}

}  // namespace spillway::convention
