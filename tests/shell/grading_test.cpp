#include <map>

#include "core/share/link.h"
#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kFib = R"(func fib(n: i32) -> i32 {
  small = lt n, 2
  br small, base, recurse
base:
  ret n
recurse:
  a = sub n, 1
  a = call fib(a)
  b = sub n, 2
  b = call fib(b)
  sum = add a, b
  ret sum
}
)";

constexpr const char* kEndlessFib = "func fib(n: i32) -> i32 {\nl:\njump l\n}\n";

class Grading : public CommandLine {
 protected:
  using Rows = std::map<std::string, std::string>;

  Grading() { scratch.write("key.sir", kFib + std::string("test fib(6) == 8\n")); }

  /// Each submission's score, or why it has none.
  Rows rowsOf(const std::string& flags) const {
    const nlohmann::json report = sh("spillway test in --against key.sir --json " + flags).json();
    Rows rows;
    for (const nlohmann::json& grade : report["grades"]) {
      const std::string row = grade["score"].is_null() ? grade["remark"].get<std::string>() : grade["score"].dump();
      EXPECT_TRUE(rows.emplace(grade["file"].get<std::string>().substr(3), row).second) << grade;
    }
    return rows;
  }

  const std::string link = *writeLink({kFib, {{"step", "1"}}}, "https://example.org/");
};

TEST_F(Grading, HasARowForEveryFileOfAnExport) {
  for (const char* name : {"in/a.txt", "in/b.sir.txt", "in/d.links"}) scratch.write(name, kFib);
  scratch.write("in/c", kFib + std::string("; padded\0", 9));
  scratch.write("in/e.url", fmt::format("[InternetShortcut]\r\nURL={}\r\n", link));
  scratch.write("in/f/online.html", fmt::format("<style>a {{}}</style><a href=\"{0}\">\n{0}</a>", link));
  scratch.write("in/g.links", "");
  scratch.write("in/h.html", "<p>Sorry</p>");
  scratch.write("in/i.docx", std::string("PK\3\4\0\n", 6) + kFib);
  scratch.write("in/j.txt", link.substr(0, 50));
  scratch.write("in/k.txt", link + "\nor else\n" + *writeLink({"func f() {}"}, ""));
  std::filesystem::create_directory(scratch.path("in/l"));
  for (const char* name : {"in/__MACOSX/._a.txt", "in/._m.sir", "in/.DS_Store"}) scratch.write(name, "clutter");
  EXPECT_EQ(rowsOf("--engine interp"), (Rows{{"a.txt", "1"},
                                             {"b.sir.txt", "1"},
                                             {"c", "1"},
                                             {"d.links", "1"},
                                             {"e.url", "1"},
                                             {"f/online.html", "1"},
                                             {"g.links", "not graded: it holds no link"},
                                             {"h.html", "not graded: it is not plain text, and holds no link"},
                                             {"i.docx", "not graded: it is not a text file"},
                                             {"j.txt", "not graded: this link is cut short: its end is missing"},
                                             {"k.txt:1", "1"},
                                             {"k.txt:3", "0"},
                                             {"l", "not graded: the folder is empty"}}));
}

TEST_F(Grading, FindsALinkInAMail) {
  scratch.write("in/a.txt", fmt::format("Hi,\r\n\r\nhere it is: {}!\r\nAnn\r\n", link));
  scratch.write("in/b.links", fmt::format("Bo wrote:\n> {}\n> {}\n>\nthanks\n", link.substr(0, 72), link.substr(72)));
  scratch.write("in/c.links", fmt::format("{0}\n[{0}]({0})\n; {0}\nhttps://example.org/\n", link));
  EXPECT_EQ(rowsOf("--engine interp"),
            (Rows{{"a.txt", "1"},
                  {"b.links:2", "1"},
                  {"c.links:1", "1"},
                  {"c.links:2", "1"},
                  {"c.links:4", "not graded: expected a link, but found 'https://example.org/'"}}));
}

TEST_F(Grading, FindsAProgramInAMailOrAPage) {
  const std::string wrong = *writeLink({"func f() {}"}, "https://example.org/");
  scratch.write("in/a.md", fmt::format("Hi,\n```\n{}```\nAnn\n> func f() {{}}\n", kFib));
  scratch.write("in/b.html",
                "<style>p {\n}</style><p>Hi</p><p>func fib(n: i32) -&gt; i32 {<br />&nbsp;<b>ret</b> 8</p><p>}</p>");
  scratch.write("in/c.txt", fmt::format("Here: {}\n\n{}Cy", link, kFib));
  scratch.write("in/d.txt", fmt::format("My func fib(n: i32) -> i32 {{ is at\n{}", link));
  scratch.write("in/e.sir", fmt::format("{}\n\n{}", wrong, kFib));
  scratch.write("in/f.txt", fmt::format("func fib( {{ ; from {}\n}}", link));
  scratch.write("in/g.txt", kFib + std::string("func unfinished() {\n"));
  scratch.write("in/h.txt", "https://example.org/");
  scratch.write("in/i.txt",
                "data is below:\nconst a: i32 = 8\nfunc fib(n: i32) -> i32 {\n"
                "ret (i32: read (offset (addr a), (i8: read (addr b))))\n}\ndata b: i8 = 0\nThanks");
  EXPECT_EQ(rowsOf("--engine interp"), (Rows{{"a.md", "1"},
                                             {"b.html", "1"},
                                             {"c.txt", "1"},
                                             {"d.txt", "1"},
                                             {"e.sir", "1"},
                                             {"e.sir:1", "0"},
                                             {"f.txt", "0"},
                                             {"g.txt", "0"},
                                             {"i.txt", "1"},
                                             {"h.txt", "not graded: it holds neither a program nor a link to one"}}));
}

TEST_F(Grading, TakesNoPointForDoingWithoutWhatTheKeyForbids) {
  scratch.write("key.sir", kFib + std::string(R"(func helper() {}
expect fib lacks "helper"
expect fib lacks "call helper"
expect fib lacks "call other"
)"));
  scratch.write("in/a.sir", kFib);
  scratch.write("in/b.sir", "options opt=0\nfunc helper() {}\nfunc fib(n: i32) -> i32 {\ncall helper()\nret n\n}");
  EXPECT_EQ(rowsOf("--set opt=0"), (Rows{{"a.sir", "3"}, {"b.sir", "1"}}));
}

TEST_F(Grading, FollowsALinkToAFolderOnce) {
  scratch.write("elsewhere/a.sir", kFib);
  scratch.write("in/real/b.sir", kFib);
  sh("cd in; ln -s ../elsewhere one; ln -s ../elsewhere two; ln -s real alias; ln -s .. up; ln -s . real/self");
  EXPECT_EQ(rowsOf("--engine interp"), (Rows{{"one/a.sir", "1"}, {"real/b.sir", "1"}}));
}

// The call takes the CPU some milliseconds, and the other engines a hundred times as long.
TEST_F(Grading, TakesNoPointForASlowEngine) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  scratch.write("in/right.sir", kFib);
  scratch.write("in/endless.sir", kEndlessFib);
  for (const char* solution : {kFib, "func fib(n: i32) -> i32 { ret 2178309 }\n"}) {
    scratch.write("key.sir", solution + std::string("test fib(32) == 2178309\n"));
    EXPECT_EQ(rowsOf("--timeout 0.2"), (Rows{{"right.sir", "1"}, {"endless.sir", "0"}}));
  }
}

TEST_F(Grading, BlamesNobodyForATestThatTheKeyCannotFinish) {
  scratch.write("key.sir", kEndlessFib + std::string("test fib(6) == 8\n"));
  scratch.write("in/right.sir", kFib);
  scratch.write("in/endless.sir", kEndlessFib);
  EXPECT_EQ(rowsOf("--timeout 0.02 --engine interp"),
            (Rows{{"right.sir", "1"}, {"endless.sir", "not graded: it reached the time limit, but so does the key"}}));
}

TEST_F(Grading, SaysIfTheKeyMissesItsOwnClaims) {
  const std::string start = ";; lesson: One\nfunc one() -> i32 {\nret 0\n}\ntest one() == 1\n";
  scratch.write("key.sir", start);
  EXPECT_THAT(sh("spillway test a.sir --against key.sir").err, HasSubstr("the key itself misses 1 of its 1 claim"));
  scratch.write("key.sir", start + ";; solution:\n;; - ret 0\n;; + ret 1\n");
  EXPECT_EQ(sh("spillway test a.sir --against key.sir").err, "");
}

// Without room for the runner's code file, no CPU runs anything.
TEST_F(Grading, GivesNoScoreForWhatThisMachineCannotRun) {
  scratch.write("in/a.sir", kFib);
  for (const char* flags : {"--engine native", "--require-native v4"}) {
    const Finished result =
        sh(fmt::format("(ulimit -f 0; spillway test in --against key.sir --csv - {}; echo $?) | cat", flags));
    EXPECT_THAT(result.out, AllOf(HasSubstr("\"in/a.sir\",,1,,\"not graded: "), testing::EndsWith("\n1\n")));
  }
  EXPECT_THAT(sh("(ulimit -f 0; spillway test in --against key.sir) | cat").out, Not(HasSubstr("not graded")));
}

}  // namespace
}  // namespace spillway
