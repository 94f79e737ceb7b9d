#include "web/document/listing.h"

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/web/page.h"
#include "web/code/listing_rows.h"
#include "web/workspace/view_keys.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

constexpr uint32_t kLinesPerLoop = 8;

/// Functions with labels, so that their instructions do not tell how many rows they have.
std::string manyLoops(int count) {
  std::string text;
  for (int number = 0; number < count; ++number) {
    text += fmt::format("func f{}(n: i32) -> i32 {{\nagain:\n  print n\n  n = sub n, 1\n  br n, again, done\n", number);
    text += "done:\n  ret n\n}\n";
  }
  return text;
}

std::vector<std::string> describedIn(const Listing& listing) {
  std::vector<std::string> names;
  for (const FunctionId id : listing.functions()) {
    if (listing.hasReportOn(id)) names.push_back(listing.nameOf(id));
  }
  return names;
}

TEST(LazyListing, DescribesOnlyWhatIsLookedAt) {
  TestPage workspace(manyLoops(30), "");
  const Listing& listing = workspace.document().listing();
  ListingRows(listing, {}).layOutView(0, 5);
  linkKeysOf(workspace);
  EXPECT_TRUE(listing.firstInstructionOn(9 * kLinesPerLoop + 3));
  EXPECT_EQ(listing.stepFrom({}, 100'000).function, FunctionId{29});
  EXPECT_THAT(describedIn(listing), testing::ElementsAre("f0"));

  listing.remarksOn(20 * kLinesPerLoop + 3);
  EXPECT_THAT(describedIn(listing), testing::ElementsAre("f0", "f20"));
}

TEST(LazyListing, ALineHasTheRemarksOfTheFunctionsThatInlineIt) {
  const TestPage workspace(R"(options opt=2
func apart(x: i32) -> i32 {
  ret x
}
func middle(x: i32) -> i32 {
  y = call tenth(x)
  ret y
}
func tenth(x: i32) -> i32 {
  y = div x, 10
  ret y
}
func top(x: i32) -> i32 {
  y = call middle(x)
  ret y
}
)",
                           "");
  using testing::Not;
  using testing::StartsWith;
  const std::span<const std::string> remarks = workspace.document().listing().remarksOn(10);
  EXPECT_THAT(std::vector(remarks.begin(), remarks.end()),
              testing::ElementsAre(Not(StartsWith("in ")), StartsWith("in middle: "), StartsWith("in top: ")));
}

TEST(LazyListing, RowsInViewStayPutAsOthersAreLaidOut) {
  const TestPage workspace(manyLoops(30), "");
  const Listing& listing = workspace.document().listing();
  const InstructionRef watched{FunctionId{20}, 0};
  ListingRows rows(listing, {});
  rows.layOut(watched.function);
  const size_t top = rows.rowOf(watched) - 40;
  const ptrdiff_t shift = rows.layOutView(top, 50);
  EXPECT_NE(shift, 0);
  EXPECT_EQ(rows.rowOf(watched), top + shift + 40);
  EXPECT_LT(rows[top + shift].function, watched.function);

  ListingRows afterEdit(listing, rows);
  EXPECT_EQ(afterEdit.layOutView(top + shift, 50), 0);
  EXPECT_EQ(afterEdit.rowOf(watched), rows.rowOf(watched));
}

}  // namespace
}  // namespace spillway::web
