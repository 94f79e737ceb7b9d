// An object that no compiler has made.

#include "core/object/linker.h"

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

}  // namespace
}  // namespace spillway::object::linking
