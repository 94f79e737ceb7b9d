#include <pugixml.hpp>

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Outputs : public CommandLine {
 protected:
  static constexpr const char* kGrade = "spillway test --engine interp --against a.sir ";

  void expectKept(const std::string& file, const std::string& line, const std::string& reason) const {
    const std::string before = scratch.read(file);
    expectRefusal(line, reason);
    EXPECT_EQ(scratch.read(file), before) << line;
  }
};

TEST_F(Outputs, NeverReplaceASubmissionWhateverItIsCalled) {
  scratch.write("in/z.sir", kProgram);
  for (const auto& [name, content] : {std::pair("in/ann.sir", kProgram),
                                      {"in/ann.links", ""},
                                      {"in/ann.txt", kProgram},
                                      {"in/ann.csv", kProgram},
                                      {"in/ann", ""},
                                      {"in/ann.pdf", "%PDF"}}) {
    scratch.write(name, content);
    expectKept(name, kGrade + std::string("--csv in/*"), "--csv will not write to");
    std::filesystem::remove(scratch.path(name));
  }
}

TEST_F(Outputs, NeverReplaceAnInputOrEachOther) {
  expectKept("a.sir", "spillway test a.sir --junit ./a.sir", "is an input");
  expectKept("a.sir", kGrade + std::string("- --junit a.sir"), "is the key");
  expectKept("a.sir", "ln -s a.sir r.xml; spillway test - --junit r.xml", "has the name of a source");
  expectKept("a.sir", "ln -s a.sir a.snap; spillway test a.sir --engine interp --update", "which is no snapshot");
  expectRefusal(kGrade + std::string("a.sir --junit r --csv ./r"), "name the same file");
  expectRefusal("spillway test a.sir --junit absent/r.xml", "No such file");
}

TEST_F(Outputs, NeverReplaceAReadOnlyFile) {
  scratch.write("r.xml", "old");
  scratch.write("a.snap", "old");
  expectKept("r.xml", "chmod a-w r.xml; spillway test a.sir --junit r.xml", "it is read-only");
  expectKept("a.snap", "chmod a-w a.snap; spillway test a.sir --engine interp --update", "it is read-only");
}

TEST_F(Outputs, ReplaceAnEarlierReportEvenAmongTheSubmissions) {
  scratch.write("in/ann.sir", kProgram);
  scratch.write("spare", "");
  const std::string line = kGrade + std::string("in --csv in/grades --junit spare");
  const Finished first = sh(line);
  const Finished second = sh(line);
  EXPECT_EQ(second.status, 0) << second.err;
  EXPECT_EQ(second.out, first.out);
}

TEST_F(Outputs, OfAnEarlierRunNeitherPassForThisOnesNorAreLost) {
  scratch.write("in/ann.sir", kProgram);
  const std::string rest = "in --csv in/g.csv --junit r.xml";
  const Finished first = sh(kGrade + rest);
  const std::string grades = scratch.read("in/g.csv");
  sh(fmt::format("for i in 1 2; do spillway test --against absent.sir {}; done", rest));
  EXPECT_THAT(scratch.read("in/g.csv"), HasSubstr("\n,,,\"not graded: the last run was refused"));
  EXPECT_THAT(scratch.read("r.xml"), HasSubstr(R"(<testsuites tests="1" failures="1")"));
  EXPECT_EQ(scratch.read("in/g.csv.spillway-old"), grades);
  EXPECT_EQ(sh(kGrade + rest).out, first.out);
  EXPECT_EQ(sh("ls . in | grep spillway-old").out, "");
}

TEST_F(Outputs, MayHaveAnyNameButAnEmptyOne) {
  scratch.write("[CS101] key.sir", kProgram);
  scratch.write("[a,b]", kProgram);
  EXPECT_EQ(
      sh("spillway test '[a,b]' --engine interp --against '[CS101] key.sir' --csv '[CS101] g.csv' --junit={}").status,
      0);
  EXPECT_THAT(scratch.read("[CS101] g.csv"), HasSubstr("\"[a,b]\",2,2"));
  EXPECT_THAT(scratch.read("{}"), StartsWith("<?xml"));
  for (const char* flags : {"--against ''", "--against '' --csv g.csv", "--against= a.sir", "--junit ''"})
    expectRefusal(fmt::format("spillway test {} a.sir", flags), "got an empty one");
  expectRefusal("spillway test a.sir --junit --json", "got the flag '--json'");
  expectRefusal("spillway test - --against - <a.sir", "only once");
}

TEST_F(Outputs, NeverShareStandardOutput) {
  scratch.write("key.sir", kProgram);
  const std::string grading = "spillway test a.sir --engine interp --against key.sir ";
  for (const char* flags : {"--junit -", "--csv -", "--junit /dev/stdout", "--csv /dev/fd/1", "--junit r.xml >r.xml"})
    expectRefusal(grading + "--json " + flags, "would both write to standard output");
  expectRefusal(grading + "--junit - --csv /dev/stdout", "name the same file");
  EXPECT_EQ(sh(grading + "--json --junit /dev/null --csv /dev/null >/dev/null").status, 0);
  EXPECT_THAT(sh(grading + "--junit /dev/stdout | cat").out, testing::EndsWith("</testsuites>\n"));
}

TEST_F(Outputs, AreWrittenThoughNobodyReads) {
  scratch.write("0.sir", "func f() {}\ntest f() traps user\n");
  scratch.write("r.xml", "old");
  sh("(until test -e closed; do sleep 0.05; done; spillway test 0.sir a.sir --engine interp --junit r.xml) | "
     "(exec <&-; touch closed)");
  EXPECT_THAT(scratch.read("r.xml"), HasSubstr(R"(<testsuites tests="3" failures="1")"));
}

TEST_F(Outputs, HaveWhatGitLabAndJenkinsRead) {
  scratch.write("v1.2/x.y.sir", "func f() -> i32 { ret 1 }\ntest \"same\" f() == 1\ntest \"same\" f() == 2\n");
  pugi::xml_document report;
  ASSERT_TRUE(report.load_string(sh("spillway test ./v1.2 --engine interp --junit -").out.c_str()));
  const pugi::xml_node suite = report.child("testsuites").child("testsuite");
  std::vector<std::string> names;
  for (const pugi::xml_node each : suite.children("testcase")) {
    names.push_back(fmt::format("{} {}", each.attribute("classname").value(), each.attribute("name").value()));
    EXPECT_GE(each.attribute("time").as_double(-1), 0);
  }
  EXPECT_THAT(names, ElementsAre("v1_2.x_y same [interp]", "v1_2.x_y same [interp] #2"));
  EXPECT_GE(suite.attribute("time").as_double(-1), 0);
  EXPECT_THAT(suite.last_child().child_value("failure"), StartsWith("expected 2, but it returned 1\n  repeat: "));
}

}  // namespace
}  // namespace spillway
