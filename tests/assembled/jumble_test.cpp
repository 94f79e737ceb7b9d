// Sections, labels, code and data in any order: whatever is accepted can be linked, shown, and written as a source.

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/front/languages.h"
#include "core/inspect/code/machine_flow.h"
#include "core/render/gas.h"
#include "core/render/json.h"
#include "core/render/views.h"
#include "tests/assembled/programs.h"

namespace spillway::assembled {
namespace {

constexpr std::string_view kJumbledNames[] = {"a", "b", "main", "_start", ".L1", "c.cold"};
constexpr std::string_view kJumbledLines[] = {".text",
                                              ".data",
                                              ".section .rodata",
                                              ".section .text.x,\"ax\"",
                                              ".globl {}",
                                              ".weak {}",
                                              ".p2align 4",
                                              ".byte 6",
                                              ".byte 0xe8",
                                              ".byte 0x90",
                                              ".zero 3",
                                              ".quad {}",
                                              ".long {} - .",
                                              ".long {} + 1",
                                              ".ascii \"text\"",
                                              ".type {}, @function",
                                              "#: func {}()",
                                              "ret",
                                              "nop",
                                              "jmp {}",
                                              "jnz {}",
                                              "jmp {} + 1",
                                              "call {}",
                                              "jmp *%rax",
                                              "call puts",
                                              "jmp .",
                                              "lea {}(%rip), %rax",
                                              "mov ${}, %eax",
                                              "mov {}@GOTPCREL(%rip), %rax",
                                              "jmp *{}(,%rax,8)",
                                              ".comm shared, 8, 8",
                                              "incq shared(%rip)",
                                              ".set far, {} + 100",
                                              "lea far(%rip), %rax"};

std::string jumble(Random& random) {
  std::vector<std::string> lines;
  for (uint32_t left = random.between(1, 20); left > 0; --left) {
    const std::string_view name = random.pick(kJumbledNames);
    lines.push_back(fmt::format(fmt::runtime(random.pick(kJumbledLines)), name));
  }
  for (const std::string_view name : kJumbledNames)
    lines.insert(lines.begin() + random.below(lines.size() + 1), fmt::format("{}:", name));
  return fmt::format("{}\n", fmt::join(lines, "\n"));
}

void expectEveryView(const Compiled& compilation) {
  JsonWriter json;
  render::writeReport(json, *compilation, {});
  for (const FunctionId id : compilation->functionsToShow()) {
    const inspect::FunctionReport report = inspect::reportOn(*compilation, id);
    EXPECT_EQ(report.instructions.back().offset + report.instructions.back().length, report.code.size());
    EXPECT_LE(inspect::flowOfMachineCode(*compilation, id, report).blocks.size(), report.instructions.size());
    for (size_t view = 0; view < render::kViewNames.size(); ++view)
      EXPECT_NE(textOf(static_cast<render::View>(view), *compilation, id, decode::Syntax::Att, compilation->text()),
                "");
  }
}

TEST(JumbledAssembly, IsRefusedOrElseWorksInEveryView) {
  constexpr int kRounds = 300;
  Random random(GTEST_FLAG_GET(random_seed));
  int accepted = 0;
  for (int round = 0; round < kRounds; ++round) {
    const std::string text = jumble(random);
    SCOPED_TRACE(text);
    const Compiled compilation = attempt({{"a.s", text}});
    const front::Outline outline = front::frontEndOf(Language::Gas).outlineOf(text);
    if (!compilation->ok()) continue;
    ++accepted;
    EXPECT_EQ(outline.functions.size(), compilation->program().functions.size());
    expectEveryView(compilation);
    const std::string source = *render::gasSourceOf(*compilation, decode::Syntax::Att);
    EXPECT_TRUE(attempt({{"b.s", source}})->ok()) << source << errorsOf({{"b.s", source}});
  }
  EXPECT_GT(accepted, kRounds / 4);
}

}  // namespace
}  // namespace spillway::assembled
