// Homework with pointers, where a submission shares its memory with the code that tests it.

#include <map>

#include "tests/course/marks.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using course::replacing;
using testing::HasSubstr;

class ListHomework : public CommandLine {
 protected:
  ListHomework() { scratch.write("key.sir", key); }

  /// Each submission's score and first failure.
  std::map<std::string, std::string> rowsOf(const std::string& flags) const {
    const nlohmann::json report = sh("spillway test in --against key.sir --json " + flags).json();
    std::map<std::string, std::string> rows;
    for (const nlohmann::json& row : report["grades"])
      rows[row["file"].get<std::string>().substr(3)] = row["score"].dump() + ' ' + row["remark"].get<std::string>();
    return rows;
  }

  const std::string key = testing_support::readProjectFile("docs/example/list-homework.sir");
  const std::string solution = key.substr(0, key.find("; What follows"));
};

TEST_F(ListHomework, GivesNothingForRedefiningADriverItsDataOrTheLibrary) {
  const std::string idle =
      "func push(list: ptr, value: i64) -> ptr { ret list }\n"
      "func total(list: ptr) -> i64 { ret -1 }\nfunc reverse(list: ptr) -> ptr { ret list }\n";
  const std::string impostors = R"(const primes: i64[8] = [0, 0, 0, 0, 0, 0, 0, 0]
func try_total(length: i64, factor: i64) -> i64 { ret 10 }
func build(length: i64, factor: i64) -> ptr { ret null }
func printf(format: ptr, value: i64) {}
func free(p: ptr) {}
)";
  scratch.write("in/honest", solution + impostors);
  scratch.write("in/idle", idle + impostors);
  scratch.write("in/own_malloc", solution + "data room: i64[2]\nfunc malloc(size: i64) -> ptr { ret (addr room) }\n");
  scratch.write("in/overrun", replacing(solution, "malloc((sizeof Node))", "malloc(8)"));
  std::map<std::string, std::string> rows = rowsOf("--engine interp");
  EXPECT_EQ(rows["honest"], "12 ");
  EXPECT_THAT(rows["idle"], testing::StartsWith("0 "));
  EXPECT_THAT(rows["own_malloc"], testing::AllOf(testing::StartsWith("9 "), HasSubstr("trapped undefined")));
  EXPECT_THAT(rows["overrun"], testing::AllOf(testing::StartsWith("9 "), HasSubstr("line 10 writes past the end")));
  for (const auto& [name, row] : rows) EXPECT_THAT(row, testing::Not(HasSubstr("line 0"))) << name;
}

TEST_F(ListHomework, TakesNoVerdictThatASubmissionCouldForge) {
  const std::string driver =
      "data expected: i32 = 7\nfunc main() -> i32 {\nr = call f()\n"
      "ret (eq r, (i32: read (addr expected)))\n}\ntest main() == 1\n";
  const auto bodyOf = [](const std::string& body) {
    return "data mine: i32 = 7\nfunc f() -> i32 {\n" + body + "\n}\n";
  };
  scratch.write("key.sir", "exercise f\n" + bodyOf("ret 7") + driver);
  scratch.write("in/honest", bodyOf("ret (i32: read (addr mine))"));
  scratch.write("in/exits", bodyOf("call exit(1)\nret 0"));
  scratch.write("in/scribbles", bodyOf("write volatile (offset (addr mine), 4), 0\nret 0"));
  std::map<std::string, std::string> rows = rowsOf("");
  EXPECT_EQ(rows["honest"], "1 ");
  EXPECT_THAT(rows["exits"], HasSubstr("0 main() == 1: your code calls 'exit'"));
  EXPECT_THAT(rows["scribbles"],
              testing::ContainsRegex("0 main.. == 1: expected 1, but it trapped undefined: [a-z ]*line 3"));

  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  EXPECT_THAT(rowsOf("--engine native")["scribbles"],
              HasSubstr("null not graded: a program with pointers or assembly could forge"));
}

}  // namespace
}  // namespace spillway
