#include "core/locate/versioned_map.h"

#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

namespace spillway::locate {
namespace {

using Key = VersionedMap::Key;
using Value = VersionedMap::Value;
using Differences = std::vector<std::tuple<Key, Value, Value>>;

Differences differencesOf(const std::vector<Value>& a, const std::vector<Value>& b, Key least) {
  Differences differences;
  for (Key key = least; key < a.size(); ++key) {
    if (a[key] != b[key]) differences.emplace_back(key, a[key], b[key]);
  }
  return differences;
}

class VersionedMapOfSize : public testing::TestWithParam<Key> {};

TEST_P(VersionedMapOfSize, BehavesLikeCopiesOfAnArray) {
  const Key size = GetParam();
  std::mt19937 random(size);
  const auto below = [&](size_t bound) { return static_cast<uint32_t>(random() % bound); };
  VersionedMap map(size);
  std::vector<Value> model(size);
  std::vector<std::pair<VersionedMap::Version, std::vector<Value>>> kept = {{map.save(), model}};
  for (int round = 0; round < 200; ++round) {
    for (int change = 0; change < 4; ++change) {
      const Key key = below(size);
      ASSERT_EQ(map[key], model[key]);
      model[key] = Value{below(3)};
      map.set(key, model[key]);
    }
    kept.emplace_back(map.save(), model);

    const auto& [earlier, earlierModel] = kept[below(kept.size())];
    const Key least = below(size);
    Differences found;
    const auto note = [&](Key key, Value a, Value b) { found.emplace_back(key, a, b); };
    map.compare(earlier, kept.back().first, note, least);
    ASSERT_EQ(found, differencesOf(earlierModel, model, least));

    if (below(4) != 0) continue;
    map.restore(earlier);
    model = earlierModel;
  }
}

INSTANTIATE_TEST_SUITE_P(AroundEachHeight, VersionedMapOfSize, testing::Values(1, 7, 8, 9, 64, 65, 600));

TEST(VersionedMap, ComparesVersionsInTheTimeOfWhatTheyDifferIn) {
  constexpr Key kSize = 10'000;
  VersionedMap map(kSize);
  for (Key key = 0; key < kSize; ++key) map.set(key, Value{5});
  const VersionedMap::Version before = map.save();
  const uint64_t work = map.work();
  map.set(4321, Value{6});
  map.compare(before, map.save(), [](Key key, Value, Value) { EXPECT_EQ(key, 4321U); });
  EXPECT_LT(map.work() - work, 50U);
}

}  // namespace
}  // namespace spillway::locate
