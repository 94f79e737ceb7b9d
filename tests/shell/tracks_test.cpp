#include <gmock/gmock.h>

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

class LessonTracks : public CommandLine {
 protected:
  LessonTracks() {
    write("1.sir", "One", ";; track: The compiler: front\n");
    write("2.sir", "Bits", ";; track: The machine\n");
    write("3.sir", "Two", ";; track: The compiler: back\n");
    write("4.sir", "Mine", "");
  }

 private:
  void write(const std::string& file, const std::string& title, const std::string& track) {
    scratch.write("course/" + file,
                  ";; lesson: " + title + "\n" + track +
                      "func f() -> i32 {\n  ret 1\n}\ntest f() == 2\n;; solution:\n;; - ret 1\n;; + ret 2\n");
  }
};

TEST_F(LessonTracks, AreListedTogether) {
  EXPECT_THAT(
      sh("spillway lesson course --list").out,
      testing::MatchesRegex("The compiler: front\n  One +course/1.sir\nThe compiler: back\n  Two +course/3.sir\n"
                            "The machine\n  Bits +course/2.sir\nOther lessons\n  Mine +course/4.sir\n"));
}

TEST_F(LessonTracks, CanBeCheckedAlone) {
  EXPECT_EQ(sh("spillway lesson course --track Machine").out,
            "course/2.sir: its start fails, and its solution passes\n");
  expectRefusal("spillway lesson course --track jit", "The compiler, The machine or Other lessons");
}

}  // namespace
}  // namespace spillway
