// Programs that break the rules in any order must still be stepped and labelled, and the same both ways.

#include "core/base/random.h"

#include <string>
#include <string_view>
#include <vector>

#include "tests/convention/marked.h"
#include "tests/inspect/watching.h"
#include "tests/support/seeds.h"

namespace spillway::convention {
namespace {

// Each # is a small number.
constexpr std::string_view kUnruly[] = {"push rbx",
                                        "push rax",
                                        "pop rbx",
                                        "pop rcx",
                                        "sub rsp, 8*#",
                                        "add rsp, 8*#",
                                        "sub rsp, #",
                                        "mov rbp, rsp",
                                        "leave",
                                        "mov [rsp-20*#], rbx",
                                        "mov [rsp+3*#], ecx",
                                        "mov rax, [rsp-20*#]",
                                        "movups [rsp+#], xmm6",
                                        "add ebx, ecx",
                                        "call g",
                                        "call h",
                                        "call rand",
                                        "jmp rand",
                                        "jmp h",
                                        "ret",
                                        "ret 8",
                                        "jmp rcx",
                                        "jz 1f",
                                        "call 1f",
                                        "enter 16, 1",
                                        "lea rdi, [rsp-#]; mov ecx, 9*#; rep stosb",
                                        "mov rdi, rsp; mov edx, 9*#; call memset",
                                        "xchg rsp, rbp",
                                        "mov rdi, rsp; mov esi, 2; mov edx, 1; lea rcx, [rip+h]; call qsort",
                                        "lea rax, [rip+g+#]; push rax"};

std::string unrulyLines(Random& random) {
  std::string text;
  for (uint32_t count = random.below(6); count > 0; --count) {
    for (const char c : random.pick(kUnruly)) text += c == '#' ? std::to_string(random.below(9)) : std::string(1, c);
    text += "\n";
  }
  return text + "1: ret\n";
}

/// Each call's rows must follow one another without a gap.
std::string pictureOf(const inspect::Watching& run) {
  std::string picture = fmt::format("{}; {} ahead", run.chain(), run.debugger.timeline().violationsAhead().size());
  for (size_t call = 0; call < run.state().activations().size(); ++call) {
    uint64_t next = 0;
    for (const inspect::StackEntry& entry : run.debugger.entriesOf(call)) {
      EXPECT_TRUE(entry.bytes.size > 0 && (next == 0 || next == entry.bytes.address)) << picture;
      next = entry.bytes.end();
      picture += fmt::format("\n{:x} {} {:x} {:x}", next, static_cast<int>(entry.is), entry.bits, entry.writer);
    }
  }
  return picture;
}

TEST(Convention, GivesAnyProgramTheSamePictureBothWays) {
  constexpr size_t kMostSteps = 40;
  testing_support::forSeeds(1, 100, [](uint64_t seed) {
    Random random(seed);
    std::string text = ".globl f, g\nf: " + unrulyLines(random);
    text += "g: " + unrulyLines(random);
    const std::string other = ".globl h\nh: " + unrulyLines(random);
    if (random.oneIn(3)) text += kWin64;
    SCOPED_TRACE(text + "\n" + other);
    inspect::Watching run(assemble(text, other), "f", {});
    std::vector<std::string> pictures;
    for (; pictures.size() < kMostSteps && !run.now().outcome(); run.step()) pictures.push_back(pictureOf(run));
    for (const Violation& violation : run.now().violations())
      EXPECT_TRUE(lineOf(run.debugger.compilation(), violation).exists())
          << describe(run.debugger.compilation(), violation);
    for (; !pictures.empty(); pictures.pop_back()) {
      run.step(stepper::Direction::Backwards);
      EXPECT_EQ(pictureOf(run), pictures.back());
    }
  });
}

}  // namespace
}  // namespace spillway::convention
