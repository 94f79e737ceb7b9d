#include "core/share/link.h"
#include "shell/test/feedback_folder.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Feedback : public CommandLine {
 protected:
  static std::string halfBy(const std::string& line) { return "func half(x: i32) -> i32 {\n" + line + "\nret x\n}\n"; }

  Feedback() {
    scratch.write("key.sir", "exercise half\n" + halfBy("x = div x, 2") + R"(
func oracle(x: i32) -> i32 {
x = div x, 2
ret x
}
test half(-1001) == -500 points 2
test "odd" half(-7) == -3
test "secret" half(-98765) == -49382 points 3 hidden
test half(any) like oracle hidden
)");
  }

  Finished grade(const std::string& flags) const {
    return sh("spillway test --against key.sir --engine stepper --base https://example.org/ " + flags);
  }

  const testing::Matcher<std::string> keepsSecrets =
      Not(testing::AnyOf(HasSubstr("98765"), HasSubstr("4938"), HasSubstr("secret"), HasSubstr("oracle")));
};

TEST_F(Feedback, HasTheSmallestFailingCallAndOpensTheStudentsCodeThere) {
  scratch.write("in/ann.sir", halfBy("x = div x, 2"));
  scratch.write("in/bo.sir", halfBy("x = shr x, 1"));
  scratch.write("in/cy.sir", halfBy("x = dvi x, 2"));
  scratch.write("in/di.pdf", "%PDF");
  for (int round = 0; round < 2; ++round) {
    const Finished run = grade("in --feedback in/reports --csv -");
    EXPECT_EQ(run.err, "");
    EXPECT_THAT(run.out, AllOf(HasSubstr("\"in/ann.sir\",7,7,2,1,3,1,"), Not(HasSubstr("reports"))));
  }
  EXPECT_THAT(scratch.read("in/reports/ann.txt"), AllOf(HasSubstr("Score: 7 of 7"), Not(HasSubstr("link"))));
  const std::string report = scratch.read("in/reports/bo.txt");
  EXPECT_THAT(report,
              AllOf(HasSubstr("FAILED   0/3  hidden check 1\n"), HasSubstr("fails is half(-7)."), keepsSecrets));
  const Link link = *readLink(report);
  EXPECT_EQ(link.source, halfBy("x = shr x, 1"));
  EXPECT_EQ(link["run"], "half(-7)");
  EXPECT_THAT(scratch.read("in/reports/cy.txt"), AllOf(HasSubstr("does not compile:\n  line 2: "), keepsSecrets));
  EXPECT_THAT(scratch.read("in/reports/di-pdf.txt"), HasSubstr("could not be graded: it is not plain text"));
}

TEST_F(Feedback, ShowsOfAHiddenClaimOnlyACallThatWasDrawn) {
  scratch.write("in/a.sir", halfBy("c = eq x, -7\nx = select c, -3, -500"));
  grade("in --feedback out --gradescope results.json");
  EXPECT_THAT(scratch.read("out/a.txt"), AllOf(HasSubstr("3 of 7"), HasSubstr("fails is half(0)."), keepsSecrets));
  EXPECT_THAT(scratch.read("results.json"), AllOf(Not(HasSubstr("half(0)")), keepsSecrets));
}

TEST_F(Feedback, ReplacesNothingElse) {
  scratch.write("in/a.txt", halfBy(""));
  const Finished run = grade("in --feedback in");
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("is no feedback"));
  EXPECT_EQ(scratch.read("in/a.txt"), halfBy(""));
  expectRefusal("spillway test in --against key.sir --feedback key.sir", "needs a folder");
  expectRefusal("spillway test in --against key.sir --gradescope in/a.txt", "is an input");
}

TEST(FeedbackNames, ArePlainAndDistinct) {
  const std::vector<std::string> submissions = {
      "in/Zoë.sir", "in/a/../../b.sir", "in/A-b.txt",   "in/-rf $(x)\n.sir",
      "in/con.sir", "in/...",           "in/l.links:3", "in/" + std::string(400, 'x')};
  EXPECT_THAT(shell::feedbackNamesFor(submissions),
              testing::ElementsAre("Zoë.txt", "a-b.txt", "A-b.2.txt", "rf-x.txt", "con_.txt", "_.txt", "l-links-3.txt",
                                   std::string(120, 'x') + ".txt"));
}

TEST_F(Feedback, GoesToGradescopeAsPlainText) {
  scratch.write("in/hw.sir", halfBy("x = shr x, 1"));
  scratch.write("in/README", "Sorry.");
  const nlohmann::json results = grade("in --gradescope -").json();
  EXPECT_EQ(results["score"], 0);
  EXPECT_EQ(results["output_format"], "text");
  EXPECT_EQ(results["stdout_visibility"], "hidden");
  EXPECT_THAT(results["output"].get<std::string>(), HasSubstr("https://example.org/#v1="));
  EXPECT_EQ(results["tests"][1],
            nlohmann::json::parse(R"({"name": "odd", "score": 0, "max_score": 1, "status": "failed",
      "output": "expected -3, but it returned -4", "visibility": "visible"})"));
  EXPECT_EQ(results["tests"][2]["visibility"], "after_published");

  scratch.write("in/other.sir", halfBy(""));
  EXPECT_THAT(grade("in --gradescope -").json()["output"].get<std::string>(), HasSubstr("define 'half'"));
}

TEST_F(Feedback, IsForEachFolderIfAsked) {
  scratch.write("in/ann/a.sir", halfBy("x = call other(x)"));
  scratch.write("in/ann/deep/b.sir", "func other(x: i32) -> i32 {\nx = div x, 2\nret x\n}");
  scratch.write("in/ann/notes.txt", "Hello");
  scratch.write("in/bo/a.sir", halfBy(""));
  scratch.write("in/bo/b.sir", "\nfunc (");
  scratch.write("in/cy.sir", halfBy("x = div x, 2"));
  const nlohmann::json grades = grade("in --by-folder --feedback out --json").json()["grades"];
  std::vector<std::string> rows;
  for (const nlohmann::json& row : grades) rows.push_back(row["file"].get<std::string>() + ' ' + row["score"].dump());
  EXPECT_THAT(rows, testing::ElementsAre("in/ann 7", "in/bo 0", "in/cy.sir 7"));
  EXPECT_THAT(scratch.read("out/bo.txt"), HasSubstr("in/bo/b.sir, line 2: "));
}

}  // namespace
}  // namespace spillway
