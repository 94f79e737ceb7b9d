// What <stdlib.h> has of blocks and of arithmetic.

#include <bit>
#include <limits>

#include <fmt/format.h>

#include "core/libc/binding.h"

namespace spillway::libc {
namespace {

Address malloc(Call& call, uint64_t size) { return call.allocate(size); }

Address calloc(Call& call, uint64_t count, uint64_t size) {
  uint64_t bytes = 0;
  const Address block = call.allocate(__builtin_mul_overflow(count, size, &bytes) ? kNoLimit : bytes);
  if (block != 0) call.fill(block, 0, bytes);
  return block;
}

Address realloc(Call& call, Address block, uint64_t size) {
  if (block == 0) return call.allocate(size);
  if (size > 0) return call.resize(block, size);
  call.release(block);
  return 0;
}

Address alignedAlloc(Call& call, uint64_t alignment, uint64_t size) {
  if (alignment != 0 && (alignment & (alignment - 1)) == 0) return call.allocate(size, alignment);
  call.setError(Error::Invalid);
  return 0;
}

void free(Call& call, Address block) {
  if (block != 0) call.release(block);
}

int32_t countOnes(Call&, uint64_t bits) { return std::popcount(bits); }

template <class Integer>
Integer magnitudeOf(Call& call, Integer n) {
  if (n != std::numeric_limits<Integer>::min()) return n < 0 ? -n : n;
  call.complain(fmt::format("is given {}, whose absolute value does not fit its type", n));
  return n;
}

int32_t rand(Call& call) { return call.state().random.next(); }

void srand(Call& call, uint32_t seed) { call.state().random = RandomSequence(seed); }

constexpr Binding kUtilityBindings[] = {
    bind<malloc>("malloc"),
    bind<calloc>("calloc"),
    bind<realloc>("realloc"),
    bind<alignedAlloc>("aligned_alloc"),
    bind<free>("free"),
    bind<magnitudeOf<int32_t>>("abs"),
    bind<magnitudeOf<int64_t>>("labs"),
    bind<countOnes>("__popcountdi2"),
    bind<rand>("rand"),
    bind<srand>("srand"),
};

}  // namespace

std::span<const Binding> utilityBindings() { return kUtilityBindings; }

}  // namespace spillway::libc
