#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(CommandLine, HasHelpWithExamplesAndAVersion) {
  EXPECT_THAT(sh("spillway --version").out, testing::MatchesRegex("spillway [0-9.]+\n"));
  for (const std::string command :
       {"", "show", "run", "trace", "test", "verify", "link", "serve", "frame", "lesson", "fuzz", "reduce"}) {
    const Finished help = sh("spillway " + command + " --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:")) << command;
  }
}

TEST_F(CommandLine, ShowsTheAllocationCountersAsAGroup) {
  scratch.write("new.sir", "func f() {\n a = new i8[8]\n a = new i8[100]\n collect\n}");
  EXPECT_EQ(
      sh("spillway run new.sir f --engine stepper").err,
      "counters: Allocations 2 (tlabSeqInit 1, tlabLoopInit 1, tlabBulkInit 0, stub 0), deopts 0, collections 1\n");
}

TEST_F(CommandLine, RefusesBadUsage) {
  expectRefusal("spillway", "Usage");
  expectRefusal("spillway shwo a.sir", "did you mean 'show'?");
  expectRefusal("spillway show", "INPUT is required");
  expectRefusal("spillway show missing.sir", "cannot read 'missing.sir': No such file");
  expectRefusal("spillway show .", "Is a directory");
  expectRefusal("spillway show a.sir --view assm", "did you mean 'asm'?");
  expectRefusal("spillway show a.sir --func halve", "no function is called 'halve'");
  expectRefusal("spillway show a.sir --set regs=2", "from 3 up");
  expectRefusal("spillway run a.sir divide 1", "takes 2 arguments, not 1");
  expectRefusal("spillway run a.sir divide 1 0.5", "argument 'b': '0.5' is a float");
  expectRefusal("spillway run a.sir forever --timeout -1", "above 0, not '-1'");
  expectRefusal("spillway run 'http://x/#v9=a' f", "later version");
  expectRefusal("spillway serve --site . --no-open", "no playground");
}

TEST_F(CommandLine, PointsAtAnErrorWithoutColourOrControlCharacters) {
  scratch.write("bad.sir", "func f() {\n\tx = mull 1, 2 ; \x1b[2J\n}");
  const Finished result = sh("spillway show bad.sir");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(result.err,
            "bad.sir:2:6: error: no operation is called 'mull'; did you mean 'mul'?\n\tx = mull 1, 2 ; "
            "\xef\xbf\xbd[2J\n\t    ^~~~\n");
  EXPECT_EQ(sh("spillway show bad.sir --json").json()["diagnostics"][0]["line"], 2);
}

TEST_F(CommandLine, KeepsTheCaretUnderWideCharacters) {
  scratch.write("wide.sir", "func f() {\n变 = 量\n}");
  EXPECT_THAT(sh("spillway show wide.sir").err, EndsWith("\n     ^~\n"));
}

TEST_F(CommandLine, ClipsALongLineAroundTheError) {
  scratch.write("long.sir", "func f() {\n" + std::string(5000, ' ') + "?" + std::string(5000, ' ') + "\n}");
  const Finished result = sh("spillway show long.sir");
  EXPECT_THAT(result.err, StartsWith("long.sir:2:5001: error:"));
  EXPECT_THAT(result.err, EndsWith("...\n" + std::string(73, ' ') + "^\n"));
}

TEST_F(CommandLine, ShowsEachView) {
  EXPECT_THAT(sh("spillway show a.sir").out, AllOf(HasSubstr("func divide(a: i32 in rdi, b: i32 in rsi)"),
                                                   HasSubstr("return_address"), HasSubstr("idiv esi")));
  EXPECT_THAT(sh("spillway show - --func divide --view asm --syntax att < a.sir").out,
              AllOf(HasSubstr("idiv %esi"), Not(HasSubstr("half"))));
  EXPECT_THAT(sh("spillway show a.sir --view lir").out, HasSubstr("a.0:rax"));
  EXPECT_THAT(sh("spillway show a.sir --view intervals").out, HasSubstr("DWORD   rdi [1.."));
  EXPECT_THAT(sh("spillway show a.sir --view costs").out, HasSubstr("SignedDivNode"));
  EXPECT_EQ(sh("spillway show a.sir --view opt --set abi=win64 | spillway show - --json").json()["options"]["abi"],
            "win64");
}

TEST_F(CommandLine, ShowsWhichStagesHaveRunAndHowOften) {
  EXPECT_THAT(sh("spillway show a.sir --view times").out,
              AllOf(HasSubstr("reading"), HasSubstr("register allocation"), HasSubstr("linking"), HasSubstr("total")));
  const nlohmann::json first = sh("spillway show a.sir --view times --func half --json").json()["times"][0];
  EXPECT_EQ(first["stage"], "building SSA");
  EXPECT_EQ(first["runs"], 1);
  EXPECT_TRUE(first["nanoseconds"].is_number_unsigned());
  EXPECT_FALSE(sh("spillway show a.sir --json").json().contains("times"));
  EXPECT_EQ(sh("spillway show a.sir --view times --svg").status, 2);
  EXPECT_EQ(sh("spillway show a.sir --view times --func none").status, 2);
}

TEST_F(CommandLine, RunsWithNegativeArguments) {
  const Finished result = sh("spillway run a.sir half -inf --engine interp");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "halving -inf\n-inf\n");
  const nlohmann::json json = sh("spillway run --engine stepper --set opt=0 a.sir divide -0x7 2 --json").json();
  EXPECT_EQ(json["engine"], "stepper");
  EXPECT_EQ(json["status"], "returned");
  EXPECT_EQ(json["value"], "-3");
  EXPECT_EQ(json["trap"], nullptr);
  EXPECT_EQ(json["counters"]["deopts"], 0);
}

TEST_F(CommandLine, SaysWhereARunTrapped) {
  const Finished result = sh("spillway run a.sir divide 1 0");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, EndsWith("divide(1, 0) trapped div_zero on line 7\n"));
}

TEST_F(CommandLineOnCpu, StopsAnEndlessLoopOnEveryEngineAndKeepsItsOutput) {
  for (const std::string engine : {"interp", "stepper", "native"}) {
    const Finished result = sh("spillway run a.sir forever --timeout 0.5 --json --engine " + engine);
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.json()["status"], "timeout");
    EXPECT_EQ(result.json()["output"], "started\n");
  }
}

TEST_F(CommandLine, SkipsWhatThisCpuCannotRun) {
  if (!hardware::whyUnavailable(Cpu::V4)) GTEST_SKIP() << "this CPU runs every level";
  EXPECT_THAT(sh("spillway test a.sir --set cpu=v4").out, EndsWith("3 passed, 0 failed, 1 skipped\n"));
  EXPECT_EQ(sh("spillway run a.sir half 1 --set cpu=v4 --engine native").status, 1);
  EXPECT_EQ(sh("spillway verify a.sir --set cpu=v4").status, 1);
  const Finished fallback = sh("spillway run a.sir half 1 --set cpu=v4");
  EXPECT_EQ(fallback.status, 0);
  EXPECT_THAT(fallback.err, HasSubstr("using the stepper"));
}

TEST_F(CommandLineOnCpu, TestsOncePerEngineAndExpectsOnce) {
  const Finished result = sh("spillway test a.sir");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "CPU: " + hardware::cpuName() + "\n4 passed, 0 failed, 0 skipped\n");
}

TEST_F(CommandLine, ReportsFailuresAsTextJsonAndJunit) {
  scratch.write("more/b.sir", "func f() -> i32 { ret 1 }\ntest \"a <name>\" f() == 2");
  const Finished result = sh("spillway test . --engine interp --junit out.xml");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, StartsWith("./more/b.sir:2: failed [interp] a <name>: expected 2, but it returned 1\n"));
  EXPECT_THAT(result.out, EndsWith("\n2 passed, 1 failed, 0 skipped\n"));
  EXPECT_THAT(scratch.read("out.xml"),
              AllOf(HasSubstr(R"(<testsuites tests="3" failures="1")"), HasSubstr("a &lt;name> [interp]")));
  const nlohmann::json json = sh("spillway test more --engine stepper --json").json();
  EXPECT_EQ(json["failed"], 1);
  EXPECT_EQ(json["results"][0]["engine"], "stepper");
  EXPECT_EQ(json["results"][0]["line"], 2);
}

TEST_F(CommandLine, GoesOnPastABadFileAndRefusesToFindNothing) {
  scratch.write("0.sir", "?");
  const Finished result = sh("spillway test . --engine interp");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, StartsWith("./0.sir:1: failed [compiler] the file compiles: "));
  EXPECT_THAT(result.out, EndsWith("\n2 passed, 1 failed, 0 skipped\n"));
  expectRefusal("spillway test -", "found no 'test'");
}

TEST_F(CommandLine, MakesLinksThatServeAsInput) {
  EXPECT_THAT(sh("spillway link a.sir --base https://example.org/p/").out, StartsWith("https://example.org/p/#v1="));
  EXPECT_THAT(sh("SPILLWAY_BASE=https://example.org/ spillway link a.sir").out, StartsWith("https://example.org/#v1="));
  EXPECT_EQ(sh("spillway show \"$(spillway link a.sir --set regs=4)\" --view source").out,
            std::string("options regs=4\n") + kProgram);
  EXPECT_EQ(sh("spillway run \"$(spillway link a.sir --base '/my site/')&x={1}\" divide 9 2").out, "4\n");
  EXPECT_EQ(sh("spillway link a.sir | spillway run - divide 9 2").out, "4\n");
}

TEST_F(CommandLine, RunsTheCallThatALinkWasStepping) {
  EXPECT_EQ(sh("spillway run \"$(spillway link a.sir)&run=divide%289%2C%202%29&step=3\"").out, "4\n");
  EXPECT_EQ(sh("spillway run \"$(spillway link a.sir)&run=divide(9, 2)\" divide 9 3").out, "3\n");
  expectRefusal("spillway run \"$(spillway link a.sir)&run=divide(9)\"", "the link runs 'divide(9)': ");
}

TEST_F(CommandLine, TestsBothOfTwoLinksButShowsNeither) {
  sh("spillway link a.sir > two.txt; spillway link a.sir --set opt=0 >> two.txt");
  expectRefusal("spillway show two.txt", "there are 2 links here");
  for (const char* input : {"two.txt", "- < two.txt"})
    EXPECT_EQ(sh(fmt::format("spillway test --engine interp {}", input)).out, "4 passed, 0 failed, 0 skipped\n");
}

TEST_F(CommandLine, ReadsNumbersInDecimal) {
  EXPECT_EQ(sh("spillway fuzz --seed 010 --count 01 --json").json()["seed"], 10);
  expectRefusal("spillway run a.sir half 1 --timeout 0x10", "a number of seconds");
}

TEST_F(CommandLine, ReplaysFramesAndLocatesABadLine) {
  scratch.write("f.jsonl",
                R"({"cfg":{"word":8,"align":16,"ret":8,"minOut":0,"maxFrame":99},"ops":[["spill","WORD"],["finish"]]})"
                "\r\n\r\nnonsense\n");
  const Finished result = sh("spillway frame < f.jsonl");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.json()["off"], "[6, null]"_json);
  EXPECT_THAT(result.err, StartsWith("<stdin>:3:1: error:"));
}

TEST_F(CommandLineOnCpu, VerifiesAndCountsItsSteps) {
  const Finished result = sh("spillway verify a.sir divide 7 2 --json");
  if (result.json()["results"][0]["status"] == "skipped") GTEST_SKIP() << result.out;
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.json()["steps"], 8);
  EXPECT_THAT(sh("spillway verify a.sir").out, EndsWith("no difference\n"));
  EXPECT_EQ(sh("spillway verify a.sir forever --timeout 0.2").status, 1);
  scratch.write("end.sir", "func f() -> i32 {\n ret (call getchar())\n}");
  EXPECT_THAT(sh("spillway verify end.sir f").out, HasSubstr("it returned -1"));
}

TEST_F(CommandLineOnCpu, VerifiesAWholeProgramInAssemblyWhateverTheOptionCpuSays) {
  scratch.write("ones.s", R"(#: options cpu=v2
.globl _start
_start: vpcmpeqd %ymm1, %ymm1, %ymm1
        mov $1, %eax
        mov $1, %edi
        mov %rsp, %rsi
        xor %edx, %edx
        syscall
        vpmovmskb %ymm1, %edi
        popcnt %edi, %edi
        mov $60, %eax
        syscall
)");
  const Finished result = sh("spillway verify ones.s");
  if (result.out.find("skipped") != std::string::npos) GTEST_SKIP() << result.out;
  EXPECT_THAT(result.out, HasSubstr("agreed after 10 steps: it exited with 32"));
  EXPECT_THAT(sh("spillway verify a.sir ones.s").out, HasSubstr("ones.s: _start("));
  EXPECT_EQ(sh("spillway run ones.s --engine native").status, 32);
}

TEST_F(CommandLineOnCpu, VerifiesEveryTestOfAFolderPastAFileThatIsWrong) {
  sh("mkdir -p all/inner empty && cp a.sir all/inner/z.sir && echo 'func f() {}' > all/untested.sir");
  const Finished good = sh("spillway verify all a.sir --json");
  if (good.json()["results"][0]["status"] == "skipped") GTEST_SKIP() << good.out;
  EXPECT_EQ(good.status, 0);
  EXPECT_EQ(good.json()["results"][0]["file"], "all/inner/z.sir");
  EXPECT_EQ(good.json()["results"][1]["file"], "a.sir");
  scratch.write("all/broken.sir", "func f( {");
  const Finished mixed = sh("spillway verify all");
  EXPECT_EQ(mixed.status, 2);
  EXPECT_THAT(mixed.err, StartsWith("all/broken.sir:1:"));
  EXPECT_THAT(mixed.out, StartsWith("all/inner/z.sir: half(3): agreed"));
  expectRefusal("spillway verify empty", "there is no test to verify");
}

TEST_F(CommandLine, FailsWhenItsOutputIsLost) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no full device here";
  const Finished result = sh("spillway show a.sir > /dev/full");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot write the output"));
}

}  // namespace
}  // namespace spillway
