// Snapshots of the first format have no safepoints, constants or data.

#include <filesystem>

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SnapshotFormats : public CommandLine {
 protected:
  SnapshotFormats() {
    for (const std::string name : {"frames.sir", "frames.snap"})
      std::filesystem::copy(SPILLWAY_SOURCE_DIR "/tests/compatibility/0.4.0/" + name, scratch.path());
  }

  /// No instruction stores the field, since the object is only in a frame state.
  void changeOnlyAFrameState() { sh("sed -i 's/set pair, first, x/set pair, first, 7/' frames.sir"); }
};

TEST_F(SnapshotFormats, TheFirstIsHeldToWhatItHas) {
  EXPECT_EQ(sh("spillway test frames.sir").out, "1 passed, 0 failed, 0 skipped\n");
  changeOnlyAFrameState();
  EXPECT_EQ(sh("spillway test frames.sir").status, 0);
  EXPECT_THAT(sh("sed -i 's/ret 20/ret 21/' frames.sir; spillway test frames.sir").out,
              AllOf(HasSubstr("+  b8 15"), Not(HasSubstr("safepoint"))));
}

TEST_F(SnapshotFormats, AnUpdateGainsTheTables) {
  EXPECT_EQ(sh("spillway test frames.sir --update").err, "updated frames.snap\n");
  EXPECT_THAT(scratch.read("frames.snap"),
              AllOf(HasSubstr("    constant 2.5\n"), HasSubstr("    to other\n"), HasSubstr("    case 3 to one\n"),
                    HasSubstr("    safepoint collect\n      reference rsi\n"), HasSubstr("class Pair: size 32\n  +24 "),
                    Not(HasSubstr("line"))));
  EXPECT_EQ(sh("sed -i '1i ; every line moves' frames.sir; spillway test frames.sir").status, 0);
  changeOnlyAFrameState();
  EXPECT_THAT(sh("spillway test frames.sir").out,
              HasSubstr("-        field first: i64 rdi\n+        field first: i64 const:7\n"));
}

TEST_F(SnapshotFormats, TheSecondSeesDataThatNoInstructionShows) {
  scratch.write("d.sir", "const table: {i32, ptr} = {7, f}\nfunc f() -> ptr { ret (addr table) }\nfunc g() {\n}\n");
  EXPECT_EQ(sh("spillway test d.sir --update").status, 0);
  EXPECT_THAT(sh("sed -i 's/{7, f}/{8, g}/' d.sir; spillway test d.sir").out,
              AllOf(HasSubstr("+  +0     08 00"), HasSubstr("+  +8     address g+0\n")));
}

}  // namespace
}  // namespace spillway
