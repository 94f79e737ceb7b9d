#include "core/libc/arena.h"

#include <map>

#include <gmock/gmock.h>

#include "core/base/random.h"

namespace spillway::libc {
namespace {

constexpr guest::MemoryRange kSmallArena = {0x10'0000, 0x10'0000};

TEST(Arena, SpacesAndReusesSmallBlocksAsGlibcDoes) {
  Arena arena(kSmallArena);
  const Address first = arena.allocate(24, kLeastAlignment, {.line = 1});
  const Address second = arena.allocate(25);
  EXPECT_EQ(second - first, 32);
  EXPECT_EQ(arena.allocate(0) - second, 48);

  arena.release(first, {.line = 2});
  const Arena earlier = arena;
  EXPECT_EQ(arena.allocate(1), first);
  const Block& freed = *earlier.find(first + 3);
  EXPECT_TRUE(!freed.isLive && freed.size == 24 && freed.made.line == 1 && freed.freed.line == 2);
  EXPECT_TRUE(arena.find(first)->isLive);
  EXPECT_EQ(arena.find(first - 1), nullptr);
}

TEST(Arena, TakesALargerRoomWhenItHasRunOut) {
  Arena arena(kSmallArena);
  const Address large = arena.allocate(100'000);
  while (arena.allocate(1) != 0) continue;
  arena.release(large, {});
  EXPECT_EQ(arena.allocate(1), large);
}

TEST(Arena, KeepsLiveBlocksAlignedAndApart) {
  Random random(1);
  Arena arena(kSmallArena);
  std::map<Address, uint64_t> live;
  for (int i = 0; i < 5000; ++i) {
    const uint64_t size = random.below(size_t{2} << random.below(16));
    const auto some = live.lower_bound(kSmallArena.address + random.below(kSmallArena.size / 2));
    if (some == live.end() || random.oneIn(2)) {
      const uint64_t alignment = kLeastAlignment << (random.oneIn(8) ? random.below(8) : 0);
      const Address block = arena.allocate(size, alignment);
      ASSERT_TRUE(block % alignment == 0 && !live.contains(block));
      if (block != 0) live[block] = size;
    } else if (random.oneIn(4)) {
      if (arena.resizeInPlace(some->first, size, {})) some->second = size;
    } else {
      arena.release(some->first, {});
      live.erase(some);
    }
    Address end = kSmallArena.address;
    for (const auto& [block, length] : i % 50 == 0 ? live : decltype(live)()) {
      ASSERT_TRUE(block > end && kSmallArena.contains({block, length}));
      ASSERT_EQ(arena.find(block + length)->size, length);
      end = block + length;
    }
  }
  EXPECT_GT(live.size(), 100);
}

}  // namespace
}  // namespace spillway::libc
