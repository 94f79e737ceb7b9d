#include "core/ir/node_size.h"

#include <algorithm>
#include <bit>

#include "core/base/check.h"

namespace spillway {
namespace {

constexpr uint32_t kLargest = valueOf(NodeSize::Size1024);

NodeSize bucketWorth(uint32_t powerOfTwo) {
  return static_cast<NodeSize>(static_cast<int>(NodeSize::Size1) + std::countr_zero(powerOfTwo));
}

}  // namespace

NodeSize nodeSizeFromCount(int32_t count) {
  require(count >= 0, "a node size needs a count that is not negative");
  if (count == 0) return NodeSize::Size0;
  return bucketWorth(std::bit_ceil(std::min(static_cast<uint32_t>(count), kLargest)));
}

NodeSize scaledNodeSize(NodeSize base, int32_t count) {
  require(count >= 0, "a node size needs a count that is not negative");
  if (count == 0) return NodeSize::Size0;
  require(valueOf(base) > 0, "a node size that is worth nothing cannot be scaled");
  // The product wraps at 32 bits, as Graal's does, and one that wraps to 0 counts as the largest.
  const uint32_t product = valueOf(base) * static_cast<uint32_t>(count);
  return bucketWorth(product == 0 ? kLargest : std::bit_floor(std::min(product, kLargest)));
}

}  // namespace spillway
