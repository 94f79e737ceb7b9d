#include "core/interp/judge/object_table.h"

#include <gmock/gmock.h>

namespace spillway::interp {
namespace {

uint64_t makeBlock(ObjectTable& table, uint32_t statement) {
  const ObjectFacts facts = {.is = ObjectFacts::Is::Block, .size = 8, .made = {StatementId{statement}}};
  return table.make(Region::Heap, facts, 16).start;
}

void freeBlock(ObjectTable& table, uint64_t address) { table.end(*table.at(address), ObjectFacts::Life::Freed, {}); }

TEST(ObjectTable, StaysSmallAndNeverTakesADeadObjectForALiveOne) {
  ObjectTable table;
  const uint64_t early = makeBlock(table, 1);
  freeBlock(table, early);
  std::vector<uint64_t> live;
  std::vector<uint64_t> dead;
  for (int turn = 0; turn < 200'000; ++turn) {
    const uint64_t address = makeBlock(table, 2);
    (turn % 100 == 0 ? live : dead).push_back(address);
    if (turn % 100 != 0) freeBlock(table, address);
  }
  EXPECT_LE(table.count(), 1U << 15);
  for (const uint64_t address : live) ASSERT_TRUE(table.at(address) != nullptr && table.at(address)->isLive());
  for (const uint64_t address : dead) {
    ASSERT_TRUE(table.at(address) == nullptr || !table.at(address)->isLive());
    ASSERT_TRUE(table.hasPassed(ObjectTable::numberAt(address)));
  }
  EXPECT_EQ(table.at(dead[1000]), nullptr);
  EXPECT_NE(table.at(dead.back()), nullptr);
  ASSERT_NE(table.at(early), nullptr);
  EXPECT_EQ(table.at(early)->made.statement, StatementId{1});
}

}  // namespace
}  // namespace spillway::interp
