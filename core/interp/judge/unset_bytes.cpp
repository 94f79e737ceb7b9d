#include "core/interp/judge/unset_bytes.h"

#include <algorithm>

namespace spillway::interp {
namespace {

// An origin takes four times the room of its byte, and only makes a message better.
constexpr size_t kMostOriginsKept = 1024;

}  // namespace

void UnsetBytes::reset(StatementId own) {
  masks_.clear();
  origins_.clear();
  own_ = own;
}

void UnsetBytes::resize(size_t oldSize, size_t size, StatementId own) {
  own_ = own;
  origins_.resize(std::min({origins_.size(), oldSize, size}));
  masks_.resize(std::min(oldSize, size));
  masks_.resize(size, UINT8_MAX);
}

size_t UnsetBytes::setPrefix(size_t offset, size_t size) const {
  const size_t end = std::min(offset + size, masks_.size());
  for (size_t at = offset; at < end; ++at) {
    if (masks_[at] != 0) return at - offset;
  }
  return size;
}

StatementId UnsetBytes::originAt(size_t offset) const {
  return offset < origins_.size() && origins_[offset] != kNo<StatementId> ? origins_[offset] : own_;
}

Shadow UnsetBytes::read(size_t offset, size_t size) const {
  Shadow shadow;
  bool isFirst = true;
  for (size_t i = 0; i < size; ++i) {
    if (maskAt(offset + i) == 0) continue;
    setLane(shadow.unset, Type::I8, i, masks_[offset + i]);
    shadow.origin = isFirst || shadow.origin == originAt(offset + i) ? originAt(offset + i) : own_;
    isFirst = false;
  }
  return shadow;
}

void UnsetBytes::write(size_t offset, size_t size, const Shadow& shadow) {
  for (size_t i = 0; i < size; ++i)
    put(offset + i, static_cast<uint8_t>(laneAt(shadow.unset, Type::I8, i)), shadow.origin);
}

void UnsetBytes::markSet(size_t offset, size_t size) {
  if (offset < masks_.size()) std::fill_n(&masks_[offset], std::min(size, masks_.size() - offset), 0);
}

void UnsetBytes::fill(size_t offset, size_t size, const Shadow& shadow) {
  if (shadow.isSet()) return markSet(offset, size);
  for (size_t i = 0; i < size; ++i) put(offset + i, static_cast<uint8_t>(shadow.unset[0]), shadow.origin);
}

void UnsetBytes::copy(size_t to, const UnsetBytes& source, size_t from, size_t size) {
  if (source.isSet(from, size)) return markSet(to, size);
  for (size_t done = 0; done < size; ++done) {
    const size_t i = to < from ? done : size - 1 - done;
    put(to + i, source.maskAt(from + i), source.originAt(from + i));
  }
}

void UnsetBytes::put(size_t offset, uint8_t mask, StatementId origin) {
  if (mask == 0) return markSet(offset, 1);
  if (masks_.size() <= offset) masks_.resize(offset + 1);
  masks_[offset] = mask;
  if (offset >= kMostOriginsKept || origin == originAt(offset)) return;
  if (origins_.size() <= offset) origins_.resize(offset + 1, kNo<StatementId>);
  origins_[offset] = origin;
}

}  // namespace spillway::interp
