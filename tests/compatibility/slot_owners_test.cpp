// Releases before 0.3 could give a slot the name of an inlined call's variable, and their snapshots have that name.

#include <gmock/gmock.h>

#include "shell/test/snapshot.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

TEST(StoredSnapshot, MayNameOtherOwnersOfASpillSlot) {
  constexpr std::string_view kStored = "  rsp+0          8  spill          QWORD       r\n";
  EXPECT_EQ(shell::differenceBetween(kStored, "  rsp+0          8  spill          QWORD       total\n"), "");
  EXPECT_EQ(shell::differenceBetween(kStored, "  rsp+0          8  spill          QWORD\n"), "");
  EXPECT_THAT(shell::differenceBetween(kStored, "  rsp+8          8  spill          QWORD       total\n"),
              testing::HasSubstr("+  rsp+8          8  spill          QWORD       total"));
  EXPECT_NE(shell::differenceBetween(kStored, "  rsp+0          8  spill          DOUBLE      r\n"), "");
}

TEST(StoredSnapshot, MustNameTheSameLocalsAndSavedRegisters) {
  EXPECT_NE(shell::differenceBetween("  rsp+0  8  local  QWORD  a\n", "  rsp+0  8  local  QWORD  b\n"), "");
  EXPECT_NE(
      shell::differenceBetween("  rsp+0  8  saved_register QWORD  rbx\n", "  rsp+0  8  saved_register QWORD  r12\n"),
      "");
}

TEST(StoredSnapshot, HasAnInlinedLocalByItsBareName) {
  const std::string text = testing_support::readProjectFile("tests/inspect/inputs/inlined-name.sir");
  const std::string snapshot = shell::snapshotOf(*testing_support::compile(text + "options locals=stack\n"));
  EXPECT_THAT(snapshot, testing::HasSubstr("QWORD       x\n  rsp+8          8  local          QWORD       r\n"));
}

}  // namespace
}  // namespace spillway
