// An object that no compiler has made.

#include "core/object/linker.h"

#include <cstring>
#include <span>
#include <vector>

#include <gmock/gmock.h>

namespace spillway::object::linking {
namespace {

using testing::ElementsAre;

constexpr uint8_t kCall = 0xe8;
constexpr uint8_t kRet = 0xc3;

TEST(Linker, AlignsEachFunctionAndAimsCallsBothWays) {
  Object object;
  object.functions.add({.name = "first",
                        .alignment = 16,
                        .code = {kCall, 0, 0, 0, 0, kRet},
                        .data = {1, 2, 3},
                        .dataOffset = 16,
                        .relocations = {{1, FunctionId{1}}}});
  object.functions.add(
      {.name = "second", .alignment = 64, .code = {kCall, 0, 0, 0, 0}, .relocations = {{1, FunctionId{0}}}});
  object.metadata.functions.resize(2);

  const Linked linked = link(std::move(object));
  const std::span<const uint8_t> bytes = linked.image.bytes;
  ASSERT_GE(bytes.size(), 64U + 5);
  EXPECT_EQ(linked.image.metadata.functions[FunctionId{1}].entry, 64U);
  const auto at = [&](size_t offset, size_t count) { return std::vector(&bytes[offset], &bytes[offset] + count); };
  EXPECT_THAT(at(0, 7), ElementsAre(kCall, 64 - 5, 0, 0, 0, kRet, 0xcc));
  EXPECT_THAT(at(16, 3), ElementsAre(1, 2, 3));
  EXPECT_THAT(at(64, 5), ElementsAre(kCall, 256 - 69, 0xff, 0xff, 0xff));
  EXPECT_EQ(linked.functions[FunctionId{1}].code, at(64, 5));
}

TEST(Linker, PlacesItemsAndFillsInTheirAddresses) {
  Object object;
  const DataId zeros = object.items.add({.name = "zeros", .size = 1000, .alignment = 64});
  const DataId byte = object.items.add({.name = "byte", .size = 1, .bytes = {7}});
  const DataId table = object.items.add({.name = "table",
                                         .isConstant = true,
                                         .size = 16,
                                         .alignment = 8,
                                         .relocations = {{8, zeros, 3, 0, Relocation::kAddress64}}});
  // mov byte ptr [rip+byte+1], 9
  object.functions.add({.name = "f", .code = {0xc6, 0x05, 0, 0, 0, 0, 9}, .relocations = {{2, byte, 1, 1}}});
  object.metadata.functions.resize(1);

  const guest::Layout layout = guest::Layout::loadedAt(0x40'0000);
  const guest::Image image = link(std::move(object), layout).image;
  EXPECT_EQ(image.addressOf(byte), layout.data);
  EXPECT_EQ(image.addressOf(zeros), layout.data + 64);
  EXPECT_EQ(image.addressOf(table), layout.constants);
  EXPECT_THAT(image.data, ElementsAre(7));
  EXPECT_EQ(image.dataSize, 1064U);
  uint64_t address = 0;
  std::memcpy(&address, &image.constants.at(8), sizeof address);
  EXPECT_EQ(address, layout.data + 64 + 3);
  uint32_t distance = 0;
  std::memcpy(&distance, &image.bytes.at(2), sizeof distance);
  EXPECT_EQ(layout.code + 7 + distance, layout.data + 1);
}

TEST(Linker, CountsTheGapsThatAlignmentLeaves) {
  Object object;
  object.items.add({.size = guest::Layout::kRoomForData - 100});
  EXPECT_TRUE(hasRoomForData(object));
  object.items.add({.size = 1, .alignment = 4096});
  EXPECT_FALSE(hasRoomForData(object));
}

}  // namespace
}  // namespace spillway::object::linking
