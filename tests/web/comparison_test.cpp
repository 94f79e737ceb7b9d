#include "web/compare/comparison.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/compile.h"
#include "tests/web/described.h"
#include "web/compare/compare_feature.h"

namespace spillway::web {
namespace {

using Changes = std::vector<std::string>;

Changes changesIn(const std::vector<Comparison::Row>& rows) {
  Changes changes;
  for (const Comparison::Row& row : rows) {
    if (row.differs)
      changes.push_back(fmt::format("{} | {}", row.before ? row.before->text : "", row.after ? row.after->text : ""));
  }
  return changes;
}

/// A text beside itself, with each `old` replaced.
Comparison compareEdit(const std::string& text, const std::string& old, const std::string& replacement,
                       decode::Syntax syntax = decode::Syntax::Intel) {
  std::string edited = text;
  for (size_t at = 0; (at = edited.find(old, at)) != std::string::npos; at += replacement.size())
    edited.replace(at, old.size(), replacement);
  const auto reportOf = [&](const std::string& each) {
    return inspect::reportOn(*testing_support::compile(each), FunctionId{0}, syntax);
  };
  return Comparison::of(reportOf(text), reportOf(edited));
}

TEST(Compare, SeesAnotherConstantButNotOneThatHasMoved) {
  const std::string text = "func f(x: f64) -> f64 {\n  x = mul x, 2.5\n  ret x\n}\n";
  for (const decode::Syntax syntax : {decode::Syntax::Intel, decode::Syntax::Att}) {
    EXPECT_THAT(changesIn(compareEdit(text, "2.5", "7.25", syntax).code),
                testing::ElementsAre(testing::MatchesRegex("v?mulsd .* ; 2.5 \\| v?mulsd .* ; 7.25")));
    EXPECT_THAT(changesIn(compareEdit(text, "  x = mul", "  x = add x, 1.0\n  x = mul", syntax).code),
                testing::ElementsAre(testing::MatchesRegex(" \\| v?addsd .* ; 1")));
  }
}

const std::string kSwitchOfFive = R"(func f(n: i32) -> i32 {
  switch n, other, [one, two, three, four, one]
one:
  ret 11
two:
  ret 22
three:
  ret 33
four:
  ret 44
other:
  ret 0
}
)";

TEST(Compare, SeesTheEntriesOfAJumpTable) {
  EXPECT_THAT(changesIn(compareEdit(kSwitchOfFive, "two, three", "three, two").code),
              testing::ElementsAre(testing::StartsWith("case 1 "), testing::StartsWith("case 2 ")));
  EXPECT_THAT(changesIn(compareEdit(kSwitchOfFive, "ret 11", "ret 0x0").code),
              testing::Not(testing::Contains(testing::HasSubstr("case"))));
}

TEST(Compare, LeavesAJumpUnmarkedWhenOnlyTheCodeAroundItChanges) {
  const std::string text =
      "func f(a: i32, b: i32) -> i32 {\n  br a, one, three\none:\n  print 1\n  br b, three, two\ntwo:\n  print "
      "2\nthree:\n  ret 3\n}\n";
  EXPECT_THAT(changesIn(compareEdit(text, "b, three, two\ntwo:\n  print 2", "b, three, two\ntwo:\n  print 4").code),
              testing::ElementsAre(testing::StartsWith("mov")));
}

TEST(Compare, GoesByWhereAJumpLeadsAndNotByItsLabel) {
  EXPECT_EQ(changesIn(compareEdit(kSwitchOfFive, "other", "elsewhere").code), Changes());
  const std::string chain =
      "func f(a: i32, b: i32) -> i32 {\n  br a, next, one\nnext:\n  br b, last, two\nlast:\n  ret 3\none:\n  ret "
      "1\ntwo:\n  ret 2\n}\n";
  EXPECT_THAT(changesIn(compareEdit(chain, "one\nnext:\n  br b, last, two", "two\nnext:\n  br b, last, one").code),
              testing::ElementsAre(testing::StartsWith("jz"), testing::StartsWith("jz")));
}

TEST(Compare, SeesASlotThatHasMoved) {
  const std::string text =
      "options abi=sysv\nfunc f() -> i64 {\n  a = slot i64[2]\n  store a, 0, 1\n  call g()\n  x = load a, 0\n  ret "
      "x\n}\nfunc g() noinline {\n}\n";
  EXPECT_THAT(changesIn(compareEdit(text, "sysv", "win64").frame),
              testing::Contains(testing::MatchesRegex("rsp\\+[0-9]+ .* a \\| rsp\\+[0-9]+ .* a")));
  EXPECT_EQ(changesIn(compareEdit(text, "0, 1", "0, 2").frame), Changes());
}

TEST(ComparePanel, TellsWhatAnOptionDidUntilItIsUnpinned) {
  DescribedPage<CompareFeature> page("func f(x: i64) -> i64 {\n  ret x\n}");
  EXPECT_FALSE(page.feature.hasSomethingToSay());
  page.feature.pinListing();
  page.setOption("abi", "win64");
  EXPECT_THAT(page.reader.text(),
              testing::HasSubstr("as it was pinned with abi=sysv, and as it is now with abi=win64"));
  EXPECT_EQ(page.reader.text("compared:code"),
            "Change | What | Bytes\nremoved | mov rax, rdi | 48 89 f8\nadded | mov rax, rcx | 48 89 c8\n | ret | c3");
  EXPECT_THAT(page.reader.text("measures"), testing::HasSubstr("- bytes 4\n"));
  page.reader.press("unpin");
  EXPECT_THAT(page.reader.text(), testing::StartsWith("Press Pin"));
}

TEST(ComparePanel, HidesWhatTwoTextsShareToShowWhereTheyDiffer) {
  const Comparison::Row row{Comparison::Cell{"vaddps ymm0, ymm1, ymm2"}, Comparison::Cell{"vaddps ymm0, ymm1, ymm3"},
                            true};
  EXPECT_EQ(row.startToHide(23), 0U);
  EXPECT_EQ(withoutStart(row.after->text, row.startToHide(12)), "… ymm1, ymm3");
}

}  // namespace
}  // namespace spillway::web
