#include <map>

#include "core/share/link.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kLargerInGas = R"(.globl larger
larger: movl %edi, %eax
        cmpl %esi, %edi
        jge done
        movl %esi, %eax
done:   ret
)";

constexpr const char* kLargerInNasm = "global larger\nlarger: mov eax, edi\ncmp edi, esi\ncmovl eax, esi\nret\n";
constexpr const char* kLargerInIr = "func larger(a: i32, b: i32) -> i32 { ret (max a, b) }\n";
constexpr const char* kTypesOfLarger = "#: func larger(a: i32, b: i32) -> i32\n";
constexpr const char* kDriverOfLarger = "func of_three() -> i32 { ret (call larger((call larger(-9, 4)), 2)) }\n";

class Languages : public CommandLine {
 protected:
  using Rows = std::map<std::string, std::string>;

  Rows grade(const std::string& flags) const {
    const Finished result = sh("spillway test in --engine stepper --json --against " + flags);
    const nlohmann::json report = result.json();
    Rows rows;
    for (const nlohmann::json& row : report["grades"])
      rows[row["file"].get<std::string>().substr(3)] = row["score"].is_null() ? "none" : row["score"].dump();
    return rows;
  }
};

TEST_F(Languages, AFolderIsTestedByItsClaims) {
  scratch.write("t/claims.s", kTypesOfLarger + std::string(kLargerInGas) + "#: test larger(1, 2) == 2\n");
  scratch.write("t/plain.s", "# test nothing here\n.macro of_another_tool\n");
  scratch.write("t/package.json", "{}");
  const nlohmann::json report = sh("spillway test t --engine stepper --json").json();
  ASSERT_EQ(report["results"].size(), 1U);
  EXPECT_EQ(report["results"][0]["file"], "t/claims.s");
  EXPECT_EQ(report["results"][0]["status"], "passed");
}

TEST_F(Languages, TheMatrixLeavesAssemblyItsConvention) {
  scratch.write("larger.s", kTypesOfLarger + std::string(kLargerInGas) + "#: test larger(1, 2) == 2\n");
  scratch.write("driver.sir", kDriverOfLarger);
  const std::string test = "spillway test larger.s --matrix --engine stepper --json";
  EXPECT_EQ(sh(test).json()["results"].size(), 1U);
  const nlohmann::json mixed = sh(test + " --with driver.sir --set cpu=v3 --set stress=none").json();
  EXPECT_EQ(mixed["passed"], 12);
  EXPECT_EQ(mixed["failed"], 0);
}

TEST_F(Languages, AFailureInAFurtherFileIsPlacedThereAndRepeats) {
  scratch.write("driver.sir", kDriverOfLarger);
  scratch.write("lib/larger.s", kTypesOfLarger + std::string(kLargerInGas) + "#: test of_three() == 5\n");
  const nlohmann::json result =
      sh("spillway test driver.sir --with lib/larger.s --engine stepper --json").json()["results"][0];
  EXPECT_EQ(result["file"], "lib/larger.s");
  EXPECT_EQ(result["line"], 8);
  EXPECT_THAT(sh(result["command"]).out, HasSubstr("lib/larger.s:8: failed"));
  const std::string link = result["link"];
  EXPECT_THAT(link, HasSubstr("&with=larger.s:"));
  EXPECT_EQ(sh("spillway run '" + link + "' --engine stepper").out, "4\n");
  expectRefusal("spillway show driver.sir --with driver.sir", "has a file 'driver.sir' already");
  expectRefusal("spillway show driver.sir --with missing.s", "cannot read 'missing.s'");
}

TEST_F(Languages, ALinkNamesItsLanguageAndRefusesADamagedFile) {
  scratch.write("larger.txt", kLargerInNasm);
  scratch.write("driver.sir", "func f() {}");
  const std::string link = sh("spillway link - --lang nasm --with driver.sir < larger.txt").out;
  const Result<Link> read = readLink(link);
  ASSERT_TRUE(read) << read.error();
  EXPECT_EQ(read->language, Language::Nasm);
  EXPECT_EQ(read->others, (std::vector<SourceFile>{{"driver.sir", Language::Sir, "func f() {}"}}));
  EXPECT_THAT(readLink(link.substr(0, link.size() - 8)).error(), HasSubstr("cut short"));
  EXPECT_THAT(readLink(*writeLink({"x"}, "") + "&lang=cobol").error(), HasSubstr("no language is called 'cobol'"));
}

TEST_F(Languages, TraceBreaksInTheFileThatIsNamed) {
  scratch.write("driver.sir", kDriverOfLarger);
  scratch.write("larger.sir", std::string("\n") + kLargerInIr);
  const nlohmann::json trace =
      sh("spillway trace driver.sir of_three --with larger.sir --break larger.sir:2 --json").json();
  ASSERT_FALSE(trace["stops"].empty());
  EXPECT_EQ(trace["stops"][0]["file"], "larger.sir");
  EXPECT_EQ(trace["stops"][0]["frames"][1]["file"], "driver.sir");
  expectRefusal("spillway trace driver.sir of_three --with larger.sir --break larger.sir:3",
                "larger.sir has only 2 lines");
}

TEST_F(Languages, AnySubmissionIsGradedByAKeyInAnyLanguage) {
  scratch.write("key.sir", std::string("exercise larger\n") + kLargerInIr + kDriverOfLarger +
                               "test larger(-3, -1) == -1\ntest of_three() == 4 points 2\n");
  scratch.write("key.s", std::string("#: exercise larger\n") + kTypesOfLarger + kLargerInGas +
                             "#: test larger(-3, -1) == -1\n#: test of_three() == 4 points 2\n");
  scratch.write("driver.sir", kDriverOfLarger);
  scratch.write("in/a.s", kLargerInGas);
  scratch.write("in/b.asm", kLargerInNasm);
  scratch.write("in/c.sir", kLargerInIr);
  scratch.write("in/clobbers.s", "larger: movl %edi, %ebx\ncmpl %esi, %ebx\ncmovl %esi, %ebx\nmovl %ebx, %eax\nret\n");
  scratch.write("in/notes.txt", "Sorry, I was ill.\n");
  scratch.write("in/unsigned.s", "larger: movl %edi, %eax\ncmpl %esi, %edi\ncmovb %esi, %eax\nret\n");
  Rows expected = {{"a.s", "3"},        {"b.asm", "3"},        {"c.sir", "3"},
                   {"clobbers.s", "0"}, {"notes.txt", "none"}, {"unsigned.s", "1"}};
  EXPECT_EQ(grade("key.sir"), expected);
  scratch.write("in/unnamed", kLargerInGas);
  expected["unnamed"] = "3";
  EXPECT_EQ(grade("key.s --with driver.sir"), expected);
}

TEST_F(Languages, AFoldersFilesAreOneSubmissionInAnyMix) {
  scratch.write("key.sir", kLargerInIr + std::string(kDriverOfLarger) + "test of_three() == 4\n");
  scratch.write("in/ann/driver.sir", kDriverOfLarger);
  scratch.write("in/ann/larger.s", kTypesOfLarger + std::string(kLargerInGas));
  scratch.write("in/bob/first.s", kLargerInGas);
  scratch.write("in/bob/second.asm", kLargerInNasm);
  EXPECT_EQ(grade("key.sir --by-folder"), (Rows{{"ann", "1"}, {"bob", "none"}}));
}

TEST_F(Languages, FeedbackOpensAssemblyAtTheDriversCall) {
  scratch.write("key.sir", std::string("exercise larger\n") + kLargerInIr + kDriverOfLarger + "test of_three() == 4\n");
  scratch.write("in/wrong.s", ".globl larger\nlarger: movl %edi, %eax\nret\n");
  sh("spillway test in --against key.sir --engine stepper --feedback out");
  const Result<Link> link = readLink(sh("cat out/*").out);
  ASSERT_TRUE(link) << link.error();
  EXPECT_EQ(sh("spillway run --engine stepper '" + *writeLink(*link, "") + "'").out, "-9\n");
}

TEST_F(Languages, AGradeOfAssemblyNamesTheBrokenRuleAndNothingOfTheIr) {
  scratch.write("key.sir", std::string(kLargerInIr) + "test larger(1, 2) == 2\nexpect larger avoids mul\n");
  scratch.write("in/rbx.s", "larger: imull $1, %esi, %ebx\nmovl %ebx, %eax\nret\n");
  const nlohmann::json results = sh("spillway test in --against key.sir --json").json()["results"];
  ASSERT_EQ(results.size(), 2U);
  EXPECT_THAT(results[0]["message"].get<std::string>(), HasSubstr("breaks the rule callee_saved on line 3"));
  EXPECT_THAT(results[1]["message"].get<std::string>(), Not(HasSubstr("noinline")));
}

TEST_F(Languages, AHandoutLosesTheSolutionInEachLanguage) {
  scratch.write("key.s", R"(#: exercise sum
#: test sum(3) == 6
#: test sum(777) == 302253 hidden
#: test sum(0..99) like model
        .globl sum
sum:    xorl %eax, %eax
again:  call secret_step
        decq %rdi
        jg again
        .section .rodata
secret_table: .quad 1
        .text
        ret
# Adds the secret amount.
secret_step:
        addq %rdi, %rax
        ret
#: func model(n: i64) -> i64
        .globl model
model:  leaq 1(%rdi), %rax
        imulq %rdi, %rax
        shrq %rax
        ret
)");
  scratch.write("key.bril", R"(#: exercise twice
#: test twice(3) == 6
#: test twice(777) == 1554 hidden
@twice(n: int): int {
  r: int = call @secret_step n;
  ret r;
}
@secret_step(n: int): int { r: int = add n n; ret r; }
)");
  for (const std::string ending : {"s", "bril"}) {
    const Finished handout = sh(fmt::format("spillway lesson key.{0} --handout | tee start.{0}", ending));
    EXPECT_THAT(handout.out, HasSubstr("your code goes here")) << handout.err;
    EXPECT_THAT(handout.out, Not(testing::ContainsRegex("secret|777|model|again|imul")));
    EXPECT_EQ(sh("spillway test --engine stepper start." + ending).status, 1) << handout.out;
    EXPECT_EQ(readLink(sh("spillway link key." + ending).out)->source, handout.out);
    EXPECT_EQ(sh("spillway lesson key." + ending).status, 0);
  }
}

TEST_F(Languages, AHandoutLosesASolutionThatIsInAFurtherFile) {
  scratch.write("key.sir", std::string("exercise larger\n") + kDriverOfLarger + "test of_three() == 4\n");
  scratch.write("larger.s", kTypesOfLarger + std::string(kLargerInGas));
  const Result<Link> link = readLink(sh("spillway link key.sir --with larger.s").out);
  ASSERT_TRUE(link);
  EXPECT_THAT(link->others.at(0).text, testing::AllOf(HasSubstr("#: func larger"), Not(HasSubstr("cmpl"))));
}

}  // namespace
}  // namespace spillway
