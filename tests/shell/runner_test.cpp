#include "core/share/link.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

using TestCommand = CommandLine;

const std::string kOne = "func one() -> i32 {\n  ret 1\n}\n";

TEST_F(TestCommand, TakesLinksFilesAndGoesOnPastABadLine) {
  scratch.write("suite/bugs.links", "; from the tracker\r\n<" +
                                        *writeLink({kOne + "test one() == 1"}, "https://a.example/") +
                                        ">.\r\n\r\nnonsense\r\nhttp://x/#v1=eJw\r\n");
  const Finished result = sh("spillway test suite --engine stepper --json");
  EXPECT_EQ(result.status, 2);
  const nlohmann::json results = result.json()["results"];
  ASSERT_EQ(results.size(), 3U);
  EXPECT_EQ(results[0]["file"], "suite/bugs.links:2");
  EXPECT_EQ(results[0]["status"], "passed");
  EXPECT_THAT(result.err, HasSubstr("bugs.links:4: expected a link"));
  EXPECT_THAT(result.err, HasSubstr("bugs.links:5: this link is cut short"));
}

TEST_F(TestCommand, FiltersAndShardsWhateverTheJobs) {
  for (const char* name : {"p", "q", "r"})
    scratch.write(fmt::format("s/{}.sir", name),
                  kOne + fmt::format("test \"in {}\" one() == 2\ntest one() == 1\n", name));
  const std::string command = "spillway test s --engine interp ";
  EXPECT_EQ(sh(command + "--jobs 1").out, sh(command + "--jobs 3").out);
  EXPECT_EQ(sh(command + "--filter 'one() == 1'").out, "3 passed, 0 failed, 0 skipped\n");
  EXPECT_THAT(sh(command + "--filter 'in q' --filter r.sir").out, EndsWith("1 passed, 2 failed, 0 skipped\n"));
  EXPECT_THAT(sh(command + "--shard 1/2").out, EndsWith("2 passed, 2 failed, 0 skipped\n"));
  EXPECT_THAT(sh(command + "--shard 2/2").out, StartsWith("s/q.sir:4: failed"));
  EXPECT_EQ(sh(command + "--shard 4/4").status, 0);
  EXPECT_EQ(sh(command + "--shard 1/2 --filter 'in q'").status, 0);
  for (const char* shard : {"1/1", "1/2", "4/4"})
    expectRefusal(command + "--filter absent --shard " + shard, "no test that matches");
  for (const char* shard : {"0/2", "3/2", "1", "1/", "a/b"})
    expectRefusal(command + "--shard " + shard, "I from 1 to N");
  expectRefusal(command + "--jobs 0", "from 1 up");
}

TEST_F(TestCommand, ShowsHowToSeeAFailureAgain) {
  scratch.write("it's.sir", kOne + "test one() == 1\ntest one() == 1 with deopts == 1\n");
  const Finished result = sh("spillway test . --set regs=4 --filter deopts");
  EXPECT_THAT(result.out, HasSubstr("[stepper] one() == 1 with deopts == 1: expected deopts == 1, but it is 0\n"));
  EXPECT_THAT(result.out, HasSubstr("  passed [interp]: it returned 1\n"));
  const nlohmann::json failure = sh("spillway test . --set regs=4 --filter deopts --json").json()["results"][1];
  EXPECT_EQ(sh(failure["command"]).out, result.out);
  const Result<Link> link = readLink(failure["link"].get<std::string>());
  EXPECT_EQ((*link)["run"], "one()");
  EXPECT_THAT(link->source, StartsWith("options regs=4\n"));
}

TEST_F(TestCommand, RepeatsAFailureWithoutGivingTheSolutionAway) {
  scratch.write("l.sir", ";; lesson: Two\n;; solution:\n;; - ret 1\n;; + ret 2\n" + kOne + "test one() == 2\n");
  const nlohmann::json failure = sh("spillway test - --engine interp --json < l.sir").json()["results"][0];
  EXPECT_THAT(readLink(failure["command"].get<std::string>())->source, Not(HasSubstr("ret 2")));
  EXPECT_THAT(sh(failure["command"]).out, EndsWith("0 passed, 1 failed, 0 skipped\n"));
}

TEST_F(TestCommand, SkipsInTheMatrixWhatStressMakesTooSlow) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  scratch.write("list.sir", R"(class Node { next: Node }
func list(n: i32) -> Node {
  head: Node = null
more:
  node = new Node
  set node, next, head
  head = node
  n = sub n, 1
  br n, more, done
done:
  ret head
}
test list(200000)
)");
  const Finished result =
      sh("spillway test list.sir --matrix --engine native --timeout 0.5 --set cpu=v2 --set regs=all --set abi=sysv");
  EXPECT_THAT(result.out, HasSubstr("skipped [native stress=gc] list(200000): under this stress it needs more"));
  EXPECT_THAT(result.out, EndsWith("12 passed, 0 failed, 6 skipped\n"));
}

TEST_F(TestCommand, FailsASnapshotWhoseSourceHasGone) {
  scratch.write("s/old.sir", kOne + "test one() == 1\n");
  scratch.write("s/another tool's.snap", "exports");
  EXPECT_EQ(sh("spillway test s --engine interp --update && spillway test s/* --engine interp").status, 0);
  const Finished result = sh("mv s/old.sir s/new.sir; spillway test s --engine interp");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, StartsWith("s/old.snap: failed [compiler] snapshot: it is an orphan"));
  EXPECT_THAT(result.out, EndsWith("1 passed, 1 failed, 0 skipped\n"));
  for (const char* line : {"spillway test s/new.sir", "spillway test s/*", "cd s; spillway test new.sir"})
    EXPECT_THAT(sh(line + std::string(" --engine interp")).out, EndsWith("1 passed, 1 failed, 0 skipped\n")) << line;
}

TEST_F(TestCommand, CountsAKnownFaultAsSkippedUntilItIsMended) {
  scratch.write("x.sir", kOne +
                             "test one() == 2 xfail \"soon\"\nexpect one lacks \"ret\" xfail \"later\"\ntest one() "
                             "with stub == 1 xfail \"counters\"\n");
  const Finished known = sh("spillway test x.sir");
  EXPECT_EQ(known.status, 0);
  EXPECT_THAT(known.out, HasSubstr("known to fail: soon"));
  EXPECT_THAT(known.out, EndsWith("0 passed, 0 failed, 7 skipped\n"));
  scratch.write("x.sir", kOne + "test one() == 1 xfail \"soon\"\n");
  EXPECT_THAT(sh("spillway test x.sir --engine interp").out, HasSubstr("failed [interp] one() == 1: it holds now"));
}

TEST_F(TestCommand, RunsTheMatrixWithoutWhatBelongsToTheFilesOwnOptions) {
  scratch.write("m.sir",
                "func f(c: i32) {\nguard c, no\nno:\n}\ntest f(1) with deopts == 0\nexpect f lacks \"rbp-\"\n");
  EXPECT_EQ(sh("spillway test m.sir --matrix --engine stepper").out, "217 passed, 0 failed, 0 skipped\n");
  EXPECT_EQ(sh("spillway test m.sir --matrix --engine stepper --set opt=2 --set abi=win64").out,
            "37 passed, 0 failed, 0 skipped\n");
  EXPECT_EQ(sh("spillway test m.sir --matrix --both-allocators --engine stepper --set opt=2 --set abi=win64").out,
            "73 passed, 0 failed, 0 skipped\n");
  scratch.write("v.sir", "func f(x: i32) -> i32 {\nv: i32x8 = splat x\nx = sum v\nret x\n}\ntest f(1) == 9\n");
  const nlohmann::json wide = sh("spillway test v.sir --matrix --engine stepper --json").json();
  EXPECT_EQ(wide["failed"], 144);
  EXPECT_EQ(wide["results"][1]["options"], "opt=0");
  EXPECT_THAT(wide["results"][1]["command"].get<std::string>(), HasSubstr("--set opt=0"));
  EXPECT_THAT(wide.dump(), Not(HasSubstr("cpu=v2")));
}

TEST_F(TestCommand, KeepsSnapshots) {
  scratch.write("s.sir", kOne);
  EXPECT_EQ(sh("spillway test s.sir --update").err, "updated s.snap\n");
  EXPECT_EQ(sh("spillway test s.sir --update").err, "");
  scratch.write("s.sir", "; a comment moves the lines\n" + kOne);
  EXPECT_EQ(sh("sed 's/$/\r/; s/mov /mov\u00a0/' s.snap > t && mv t s.snap && spillway test s.sir").out,
            "1 passed, 0 failed, 0 skipped\n");

  scratch.write("s.sir", "func one() -> i32 {\n  ret 2\n}\n");
  const Finished changed = sh("spillway test s.sir");
  EXPECT_EQ(changed.status, 1);
  EXPECT_THAT(
      changed.out,
      testing::ContainsRegex("@@ func one\n.*\n-  b8 01 00 00 00 +mov eax, 0x1\n\\+  b8 02 00 00 00 +mov eax, 0x2\n"));
  expectRefusal("spillway test s.sir --set opt=0", "found no 'test'");
}

TEST_F(TestCommand, LeavesAFileWholeIfThereIsNoRoomForTheNewOne) {
  scratch.write("a.snap", "old");
  scratch.write("a.xml", "old");
  const Finished result =
      sh("(ulimit -f 0; spillway test a.sir --engine interp --update --junit a.xml 2>&1; echo $?) | cat");
  EXPECT_THAT(result.out, HasSubstr("cannot write 'a.snap'"));
  EXPECT_THAT(result.out, EndsWith("2 passed, 1 failed, 0 skipped\n2\n"));
  EXPECT_EQ(scratch.read("a.snap") + scratch.read("a.xml"), "oldold");
  EXPECT_THAT(sh("ls -A").out, Not(HasSubstr(".tmp")));
}

TEST_F(TestCommand, CanRequireNativeRuns) {
  scratch.write("n.sir", "options cpu=v4\n" + kOne + "test one() == 1\n");
  const bool canRun = !hardware::whyUnavailable(Cpu::V4);
  EXPECT_EQ(sh("spillway test n.sir --require-native=v3").status, 0);
  const Finished required = sh("spillway test n.sir --require-native=v4 --json --junit n.xml");
  EXPECT_EQ(required.json()["failed"], canRun ? 0 : 1);
  EXPECT_EQ(required.json()["cpu"], hardware::cpuName());
  EXPECT_THAT(scratch.read("n.xml"), HasSubstr("<property name=\"cpu\""));
  expectRefusal("spillway test n.sir --require-native=v3 --engine interp", "needs the native engine");
}

TEST_F(TestCommand, KeepsControlCharactersOutOfItsReports) {
  scratch.write("c/\x1b[2J.sir",
                "func f() {\nprint \"\x1b]0;\x07\xff\"\n}\ntest \"\x1b[31m<&\" f() prints \"\"\ntest f() traps user "
                "xfail \"\x9b\x1b\"\n");
  const Finished result = sh("spillway test c --engine interp --junit c.xml");
  EXPECT_THAT(result.out, EndsWith("0 passed, 1 failed, 1 skipped\n"));
  EXPECT_EQ((result.out + result.err + scratch.read("c.xml")).find_first_of("\x1b\x07\xff"), std::string::npos);
}

TEST_F(TestCommand, GoesOnPastAFileThatNeverOpens) {
  const Finished result = sh("mkfifo 0.sir && spillway test . --engine interp --timeout 0.5 --jobs 1");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out,
              HasSubstr("./0.sir: failed [compiler] the file is tested: reading or compiling it took too long"));
  EXPECT_THAT(result.out, EndsWith("2 passed, 1 failed, 0 skipped\n"));
}

// Every process of the run holds the pipe, so `cat` ends only when the last has gone.
TEST_F(TestCommand, LeavesNoProcessWhenItIsEnded) {
  scratch.write("z.sir", "func f() {\nl:\njump l\n}\ntest f()\n");
  scratch.write("b.sir", kOne + "test one() == 2\n");
  for (const std::string signal : {"TERM", "KILL"}) {
    const Finished result =
        sh("rm -f log; (spillway test b.sir z.sir --engine native --require-native=v2 --timeout 9999 --junit r.xml "
           "3>&1 >log & "
           "until test -s log; do sleep 0.05; done; kill -" +
           signal + " $!) | cat; ls");
    EXPECT_THAT(result.out, HasSubstr("log"));
    if (!hardware::whyUnavailable(Cpu::V3)) {
      EXPECT_THAT(result.out, Not(HasSubstr("r.xml")));
    }
  }
}

TEST_F(TestCommand, StopsWhenNobodyReads) {
  scratch.write("z.sir", "func f() {\nl:\njump l\n}\ntest f()\n");
  scratch.write("b.sir", kOne + "test one() == 2\n");
  const Finished result =
      sh("(until test -e closed; do sleep 0.05; done; spillway test b.sir z.sir --timeout 9999; echo $? >status) | "
         "(exec <&-; touch closed); cat status");
  EXPECT_EQ(result.out, "1\n");
  EXPECT_EQ(result.err, "");
}

TEST_F(TestCommand, RunsAgainWhenAFileChanges) {
  scratch.write("w/a.sir", kOne + "test one() == 1\n");
  scratch.write("b.sir", kOne + "test one() == 2\n");
  const Finished result =
      sh("spillway test w --watch --engine interp >log & until grep -qs passed log; do sleep 0.05; done; mv b.sir w; "
         "until grep -q '1 failed' log; do sleep 0.05; done; kill $!; cat log");
  EXPECT_THAT(result.out, StartsWith("1 passed, 0 failed, 0 skipped\nw/b.sir:4: failed"));
  expectRefusal("spillway test - --watch", "cannot watch standard input");
}

TEST_F(TestCommand, FuzzesTheSameProgramsForTheSameSeed) {
  const nlohmann::json first = sh("spillway fuzz --seed 5 --count 4 --json --jobs 1").json();
  EXPECT_EQ(first["calls"], 12);
  EXPECT_EQ(first, sh("spillway fuzz --seed 5 --count 4 --json --jobs 2").json());
  expectRefusal("spillway fuzz --seed -1", "from 0 up");
}

}  // namespace
}  // namespace spillway
