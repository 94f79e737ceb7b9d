#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using nlohmann::json;
using testing::EndsWith;
using testing::HasSubstr;

class TraceCommand : public CommandLine {
 protected:
  TraceCommand() {
    scratch.write("f.sir", R"(func fact(n: i32) -> i32 {
  br n, more, done
done:
  ret 1
more:
  old = n
  n = sub n, 1
  r = call fact(n)
  print r
  r = mul r, old
  ret r
}
)");
  }

  static std::vector<int> linesOfStops(const json& trace) {
    std::vector<int> lines;
    for (const json& stop : trace["stops"]) lines.push_back(stop["line"]);
    return lines;
  }
};

TEST_F(TraceCommand, PrintsEachStopWithItsFramesAsJson) {
  const Finished result = sh("spillway trace ./f.sir fact 4 --break 8 --json");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  const json trace = result.json();
  EXPECT_EQ(trace["status"], "returned");
  EXPECT_EQ(trace["value"], "24");
  EXPECT_EQ(trace["output"], "1\n1\n2\n6\n");
  ASSERT_EQ(trace["stops"].size(), 4U);

  const json& second = trace["stops"][1];
  EXPECT_GT(second["step"], trace["stops"][0]["step"]);
  EXPECT_EQ(second["file"], "./f.sir");
  ASSERT_EQ(second["frames"].size(), 2U);
  EXPECT_EQ(second["frames"][0],
            R"({"function": "fact", "file": "./f.sir", "line": 8, "kind": "compiled", "variables": [
    {"name": "n", "type": "i32", "value": "2", "state": "held", "locations": ["rdi"]},
    {"name": "old", "type": "i32", "value": "3", "state": "held", "locations": ["rbx"]},
    {"name": "r", "type": "i32", "value": null, "state": "unassigned", "locations": []}]})"_json);
  EXPECT_EQ(second["frames"][1]["variables"][1]["value"], "4");
}

TEST_F(TraceCommand, StopsAtEveryLineThatHasCode) {
  EXPECT_THAT(linesOfStops(sh("spillway trace f.sir fact 1 --json").json()),
              testing::ElementsAre(2, 7, 8, 2, 4, 9, 10, 11));
}

TEST_F(TraceCommand, PrintsTheOutputInItsPlace) {
  const Finished result = sh("spillway trace f.sir fact 1 --break 9 --break f.sir:10");
  EXPECT_THAT(result.out, testing::ContainsRegex("^step [0-9]+, f.sir:9: print r\n  in fact, line 9\n"));
  EXPECT_THAT(result.out, HasSubstr("    old = 1  (rbx)\n"));
  EXPECT_THAT(result.out, testing::ContainsRegex("\n1\nstep [0-9]+, f.sir:10: r = mul r, old\n"));
  EXPECT_THAT(result.out, EndsWith("\n1\n"));
}

TEST_F(TraceCommand, TakesAnyNameOfTheFileAndALink) {
  ASSERT_EQ(sh("mkdir sub && cp f.sir sub/g:1.sir").status, 0);
  for (const std::string file : {"sub/g:1.sir", "g:1.sir", "./sub/../sub/g:1.sir", "$PWD/sub/g:1.sir"})
    EXPECT_EQ(sh("spillway trace sub/g:1.sir fact 2 --json --break " + file + ":9").json()["stops"].size(), 2U) << file;
  EXPECT_EQ(sh("spillway trace - fact 2 --json --break 9 <f.sir").json()["stops"][0]["file"], "<stdin>");
  const json linked = sh("spillway trace \"$(spillway link f.sir)&run=fact(3)\" --set opt=2 --break 9 --json").json();
  EXPECT_EQ(linked["stops"].size(), 3U);
}

TEST_F(TraceCommand, RefusesALineOrAFileThatThereIsNot) {
  expectRefusal("spillway trace f.sir fact 1 --break 13", "--break '13': f.sir has only 12 lines");
  expectRefusal("spillway trace f.sir fact 1 --break a.sir:2", "the program has no file 'a.sir'");
  expectRefusal("spillway trace f.sir fact 1 --break .sir:2", "the program has no file '.sir'");
  for (const std::string bad : {"0", "x", "f.sir", "f.sir:", "2.5", "''", "99999999999999999999999"})
    expectRefusal("spillway trace f.sir fact 1 --break " + bad, "write LINE or FILE:LINE");
  expectRefusal("spillway trace f.sir fac 1", "did you mean 'fact'");
}

TEST_F(TraceCommand, SaysThatALineHasNoCode) {
  const Finished result = sh("spillway trace f.sir fact 2 --break 6 --break 5 --break 4 --json");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("f.sir:5: warning: this line has no code"));
  EXPECT_THAT(result.err, HasSubstr("f.sir:6: warning: this line has no code"));
  const json trace = result.json();
  EXPECT_THAT(linesOfStops(trace), testing::ElementsAre(4));
  EXPECT_EQ(trace["breakpoints"][0], R"({"file": "f.sir", "line": 4, "code": "compiled", "message": null})"_json);
  EXPECT_EQ(trace["breakpoints"][2]["code"], "none");
}

TEST_F(TraceCommand, ShowsWhereARunHasTrapped) {
  const Finished result = sh("spillway trace a.sir divide 7 0 --json");
  EXPECT_EQ(result.status, 1);
  EXPECT_EQ(result.json()["trap"], "div_zero");
  EXPECT_EQ(result.json()["frames"][0]["variables"][0]["value"], "7");
  const Finished text = sh("spillway trace a.sir divide 7 0 --break 8");
  EXPECT_THAT(text.out, HasSubstr("a.sir:7, trapped div_zero: q = div a, b\n"));
  EXPECT_EQ(text.err, "spillway: divide(7, 0) trapped div_zero on line 7\n");
}

TEST_F(TraceCommand, CutsADeepStackShortButAtAStopInJson) {
  const std::string command = "spillway trace f.sir fact 200 --break 4";
  EXPECT_THAT(sh(command).out, HasSubstr("\n  and 185 calls further out\n"));
  EXPECT_EQ(sh(command + " --json").json()["stops"][0]["frames"].size(), 201U);
}

TEST_F(TraceCommand, EndsAnEndlessRunWithWholeJson) {
  for (const std::string breakpoint : {"", " --break 11"}) {
    const Finished result = sh("spillway trace a.sir forever --timeout 0.05 --json" + breakpoint);
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.json()["status"], "timeout");
  }
}

TEST_F(TraceCommand, EndsOnceItsReaderHasGone) {
  const Finished result = sh("spillway trace a.sir forever --timeout 9999 | head -n 50 | wc -l");
  EXPECT_EQ(result.out, "50\n");
  EXPECT_EQ(result.err, "");
}

}  // namespace
}  // namespace spillway
