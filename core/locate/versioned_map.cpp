#include "core/locate/versioned_map.h"

namespace spillway::locate {

VersionedMap::VersionedMap(Key keyCount) {
  while (keyCount >> topShift_ >= kWidth) topShift_ += kBitsPerLevel;
}

VersionedMap::Value VersionedMap::operator[](Key key) const {
  uint32_t node = root_;
  for (unsigned shift = topShift_; shift > 0; shift -= kBitsPerLevel) node = nodes_[node][(key >> shift) % kWidth];
  return Value{nodes_[node][key % kWidth]};
}

void VersionedMap::set(Key key, Value value) {
  if ((*this)[key] != value) root_ = setWithin(root_, topShift_, key, value);
}

uint32_t VersionedMap::setWithin(uint32_t node, unsigned shift, Key key, Value value) {
  Node changed = nodes_[node];
  uint32_t& entry = changed[(key >> shift) % kWidth];
  entry = shift == 0 ? indexOf(value) : setWithin(entry, shift - kBitsPerLevel, key, value);
  if (changed == Node()) return 0;
  if (node < savedCount_) {
    node = static_cast<uint32_t>(nodes_.size());
    nodes_.emplace_back();
  }
  nodes_[node] = changed;
  return node;
}

VersionedMap::Version VersionedMap::save() {
  savedCount_ = static_cast<uint32_t>(nodes_.size());
  return Version{root_};
}

void VersionedMap::restore(Version version) {
  save();
  root_ = indexOf(version);
}

}  // namespace spillway::locate
