#include "core/render/views.h"

#include <gmock/gmock.h>

#include "core/inspect/code/machine_flow.h"
#include "core/render/items.h"
#include "core/render/json.h"
#include "tests/assembled/programs.h"

namespace spillway::assembled {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const NamedText kEverything = {"a.s", R"(.text
#: func pick(n: i32) -> i32
pick: mov table(,%rdi,8), %rax
    jmp *%rax
zero: dec %edi
1:  jnz 1b
    .byte 0x31, 0xc0
    ret
    .p2align 4
one: mov $word, %eax
    jmp zero
word: .ascii "\6 words"
    .data
table: .quad zero, one
numbers: .long 1, -2
)"};

std::vector<std::string> rowsOf(const inspect::FunctionReport& report) {
  std::vector<std::string> rows;
  for (const inspect::InstructionReport& each : report.instructions) {
    if (!each.text.starts_with("nop"))
      rows.push_back(fmt::format("{} {}: {}", each.line.number(), each.label, each.text));
  }
  return rows;
}

TEST(AssemblyViews, ListTheFilesOwnLabelsAndLines) {
  const Compiled compilation = attempt({kEverything});
  ASSERT_EQ(errorsOf(compilation), "");
  EXPECT_THAT(rowsOf(inspect::reportOn(*compilation, {})),
              ElementsAre("3 : mov rax, [rdi*8+table]", "4 : jmp rax", "5 zero: dec edi", "6 1: jnz 1b",
                          "7 : xor eax, eax", "8 : ret", "10 one: mov eax, offset word", "11 : jmp zero",
                          "12 word: .byte 0x06, 0x20, 0x77, 0x6f, 0x72, 0x64, 0x73"));
  EXPECT_EQ(inspect::reportOn(*compilation, {}, decode::Syntax::Att).instructions[0].text, "mov table(,%rdi,8), %rax");
  EXPECT_EQ(render::headingOf(*compilation, {}), "func pick(n: i32 in rdi) -> i32 in rax");
  EXPECT_THAT(render::itemsView(*compilation, std::nullopt), AllOf(HasSubstr("data numbers"), HasSubstr("-2")));
}

TEST(AssemblyViews, FollowJumpTablesAndLeaveDataOutOfTheGraph) {
  const Compiled compilation = attempt({kEverything});
  const inspect::FunctionReport report = inspect::reportOn(*compilation, {});
  const std::vector<analysis::Flow::Block> blocks = inspect::flowOfMachineCode(*compilation, {}, report).blocks;
  const auto leadsTo = [](uint32_t block) { return testing::Field(&analysis::Flow::Edge::to, block); };
  ASSERT_EQ(blocks.size(), 5U);
  EXPECT_THAT(blocks[0].edges, ElementsAre(leadsTo(1), leadsTo(4)));
  EXPECT_THAT(blocks[4].edges, ElementsAre(leadsTo(1)));
  EXPECT_EQ(blocks[4].code.end(), report.instructions.size() - 1);
}

TEST(AssemblyViews, SayThatTheCompilersDoNotApply) {
  const Compiled compilation = attempt({kEverything});
  for (size_t index = 0; index < render::kViewNames.size(); ++index) {
    const auto view = static_cast<render::View>(index);
    const std::string text = render::textOf(view, *compilation, {}, decode::Syntax::Intel, kEverything.text);
    EXPECT_EQ(text.find("is written in assembly") == std::string::npos, render::applies(view, *compilation, {}))
        << text;
  }
  EXPECT_FALSE(render::applies(render::View::Frame, *compilation, {}));
  JsonWriter json;
  render::writeReport(json, *compilation, {});
  EXPECT_THAT(json.take(), testing::ContainsRegex(R"("frame": ?null)"));
}

TEST(AssemblyViews, ServeClaimsAboutCodeAndFailTheOthers) {
  const auto failuresWith = [](const std::string& claim) {
    return failuresOf({{"a.s", kEverything.text + "#: expect " + claim + '\n'}});
  };
  for (const char* holds : {"pick contains \"jmp zero\"", "pick.count(\"jmp\") == 2", "pick bytes \"31 c0\"",
                            "pick.code_size == 46", "pick lacks \"0x77\"", "pick avoids mul, call"})
    EXPECT_EQ(failuresWith(holds), "");
  EXPECT_THAT(failuresWith("pick avoids xor"), HasSubstr("it uses 'xor' on line 7"));
  EXPECT_THAT(failuresWith("pick.frame_size == 0"), HasSubstr("written in assembly"));
  EXPECT_THAT(failuresWith("pick.lir lacks \"x\""), HasSubstr("written in assembly"));
}

}  // namespace
}  // namespace spillway::assembled
