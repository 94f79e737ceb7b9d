#include "tests/shell/command_line.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/render/dot.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using testing::HasSubstr;

class AnalysisCommands : public CommandLine {
 protected:
  AnalysisCommands() { scratch.write("c.sir", testing_support::readProjectFile("assets/examples/19-analyses.sir")); }

  nlohmann::json jsonOf(const std::string& view) const {
    return sh("spillway show c.sir --json --view " + view).json()["functions"][0][view];
  }
};

TEST_F(AnalysisCommands, GiveEachViewAsJson) {
  const nlohmann::json loop = jsonOf("cfg")["blocks"][1];
  EXPECT_EQ(loop["successors"].dump(), R"(["body","done"])");
  EXPECT_EQ(loop["predecessors"].dump(), R"(["entry","next"])");
  EXPECT_EQ(loop["instructions"][0].dump(), R"({"file":"c.sir","line":9,"text":"more = gt n, 1"})");

  const nlohmann::json liveness = jsonOf("liveness");
  EXPECT_EQ(liveness["blocks"][1].dump(),
            R"({"def":["more"],"live_in":["n","steps"],"live_out":["n","steps"],"name":"loop","use":["n"]})");
  EXPECT_EQ(liveness["rounds"].size(), 3U);
  EXPECT_EQ(liveness["rounds"][0][1].dump(), R"({"block":"next","changed":true,"live_in":["steps"],"live_out":[]})");

  const nlohmann::json dominators = jsonOf("dominators");
  EXPECT_EQ(dominators["blocks"][3].dump(), R"({"children":[],"frontier":["next"],"idom":"body","name":"up"})");
  EXPECT_EQ(dominators["loops"][0]["latches"].dump(), R"(["next"])");
  EXPECT_EQ(dominators["phis"][0]["frontier_of"], "next");
}

TEST_F(AnalysisCommands, DrawWhatGraphvizTakesWithoutAWord) {
  const Finished drawn =
      sh("for view in cfg 'cfg --stage opt' 'cfg --stage machine' liveness 'liveness --round 1' 'liveness --stage "
         "machine' "
         "dominators; do spillway show c.sir --dot --view $view; done | dot -Tsvg");
  EXPECT_EQ(drawn.err, "");
  for (const char* words : {"br odd, up, down", ">irreducible<", "live sets after round 1", "at the fixed point",
                            "DF {next}", "no phi for more, odd", "Machine code has only"})
    EXPECT_THAT(drawn.out, HasSubstr(words));
}

TEST_F(AnalysisCommands, DrawAnyNameAsItIs) {
  const std::vector<std::string> names = {"node", "a\"b",  "back\\", "\\N",      "<b>&amp;",
                                          "]",    "größe", "",       "\x01\xff", std::string(40'000, '&')};
  render::DotWriter dot(render::DotWriter::Edges::Directed, "\"title\\");
  for (uint32_t index = 0; index < names.size(); ++index) {
    dot.node(2 * index, {{"label", names[index]}});
    const render::DotWriter::Row rows[] = {{names[index]}, {names[index], "red", "", true}};
    dot.boxOfRows(2 * index + 1, rows);
  }
  scratch.write("names.dot", dot.finish());
  const Finished drawn = sh("dot -Tsvg names.dot");
  EXPECT_EQ(drawn.err, "");
  for (const std::string name : {"node", "a&quot;b", "back\\", "\\N", "&lt;b&gt;&amp;amp;", "]", "größe"}) {
    const std::string text = ">" + name + "</text>";
    size_t count = 0;
    for (size_t at = drawn.out.find(text); at != std::string::npos; at = drawn.out.find(text, at + 1)) ++count;
    EXPECT_EQ(count, 3U) << name;
  }
}

TEST_F(AnalysisCommands, RefuseFlagsThatDoNotGoTogether) {
  expectRefusal("spillway show c.sir --dot", "--dot draws only");
  expectRefusal("spillway show c.sir --view asm --stage ssa", "--stage is for");
  expectRefusal("spillway show c.sir --view cfg --order forwards", "are for --view liveness");
  expectRefusal("spillway show c.sir --view cfg --stage inlining", "does not run at opt=1");
}

}  // namespace
}  // namespace spillway
