#include <algorithm>

#include <gmock/gmock.h>

#include "core/base/random.h"
#include "core/front/compile.h"
#include "core/share/link.h"
#include "shell/discovery/enclosure.h"
#include "shell/fuzz/comparison.h"
#include "shell/fuzz/random_program.h"
#include "shell/fuzz/shrinker.h"
#include "tests/fuzz/probes.h"
#include "tests/support/compile.h"
#include "tests/support/seeds.h"

namespace spillway::fuzz {
namespace {

using testing::HasSubstr;

std::string mutated(std::string text, Random& random) {
  for (uint32_t left = random.between(1, 3); left > 0; --left) {
    const std::string piece = random.oneIn(3) ? std::string(1, static_cast<char>(random.bits()))
                                              : text.substr(random.below(text.size()), random.below(12));
    const size_t at = random.below(text.size());
    text.replace(at, random.below(6), piece);
  }
  return text;
}

// The probes end the process on a fault.
TEST(Probes, FindNothingInMutatedLessonsAndLinks) {
  const std::string lesson = testing_support::readProjectFile("assets/lessons/05-encoding.sir");
  const std::string link = *writeLink({"func f() {}", {{"run", "f()"}, {"step", "1"}}}, "https://example.org/");
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    probeText(mutated(lesson, random));
    probeLink(mutated(link, random));
  }
}

TEST(Probes, FindNothingInMutatedPastesAndListingClaims) {
  const std::string claim = "mov dword ptr [rsp+rdi*4-0x8], -1\\ncall f\\njne 10h";
  Random random(1);
  for (const char* name : {"objdump", "gdb", "hexdump", "source"}) {
    const std::string paste = testing_support::readProjectFile(std::string("tests/fuzz/pastes/") + name);
    for (int i = 0; i < 100; ++i) {
      probeHex(mutated(paste, random));
      probeText("func f(i: i32) {\na = slot i32[2]\nstore a, i, -1\ncall f(i)\n}\nexpect f lacks \"" +
                mutated(claim, random) + "\"\n");
    }
  }
}

TEST(Probes, FindNothingInMutatedBril) {
  testing_support::forSeeds(1, 200, [](uint64_t seed) {
    Random random(seed);
    for (const char* name : {"every.bril", "some.json"})
      probeBril(mutated(testing_support::readProjectFile(std::string("tests/fuzz/bril/") + name), random));
  });
}

TEST(Probes, FindNothingInMutatedAssembly) {
  testing_support::forSeeds(1, 40, [](uint64_t seed) {
    Random random(seed);
    for (const char* name : {"every.s", "every.asm", "explorer.s"})
      probeAssembly(mutated(testing_support::readProjectFile(std::string("tests/fuzz/assembly/") + name), random));
  });
}

TEST(Probes, FindNothingInMutatedFormats) {
  Random random(1);
  for (const char* name : {"printing", "scanning"}) {
    const std::string seed = testing_support::readProjectFile(std::string("tests/fuzz/formats/") + name);
    for (int i = 0; i < 1000; ++i) probeFormat(mutated(seed, random));
  }
}

TEST(Enclosure, FindsOnlyWhatAMutatedMailOrPageHolds) {
  const std::string mail = "Hello,\r\n> func old() {\n```\nfunc f(x: i32) -> i32 {\n  ret x\n}\n```\nThanks";
  const std::string page = "<title>a</title><!-- b --><p>Hi<pre>func f() -&gt; i32 {<br>&nbsp;ret 1<br/>}</pre>";
  Random random(1);
  int found = 0;
  for (int i = 0; i < 2000; ++i) {
    const std::string message = i % 2 == 0 ? mutated(mail, random) : shell::textOfPage(mutated(page, random));
    const std::optional<std::string> program = shell::findEnclosedProgram(message);
    if (!program) continue;
    ++found;
    EXPECT_TRUE(shell::hasExcerpt(message, *program)) << message;
  }
  EXPECT_GT(found, 500);
}

TEST(Shrinker, LeavesLittleButWhatTheFaultNeeds) {
  // The planted fault is in any program whose code has this instruction.
  const auto hasFault = [](const std::string& text) {
    const auto compilation = front::compile(text);
    const std::vector<FunctionId> functions = compilation->functionsToShow();
    return std::any_of(functions.begin(), functions.end(), [&](FunctionId id) {
      return compilation->intelListingOf(id).find("imul") != std::string::npos;
    });
  };
  uint64_t seed = 0;
  while (!hasFault(randomProgram(seed)) || randomProgram(seed).size() > 5000) ++seed;
  const std::string program = randomProgram(seed);
  const std::string small = shrink(program, hasFault);
  EXPECT_TRUE(hasFault(small));
  EXPECT_GT(std::count(program.begin(), program.end(), '\n'), 50);
  EXPECT_LE(std::count(small.begin(), small.end(), '\n'), 8) << small;
}

// The sign of a new NaN is the one thing on which engines may differ, and folding does differ from x86.
TEST(Comparison, ReportsADisagreementAsATest) {
  shell::Engines engines;
  const std::string program = "func f() -> i64 {\nx = div 0.0, 0.0\nr: i64 = bitcast x\nprint 1\nret r\n}\ntest f()\n";
  const Comparison folded = compareEngines(program, {}, engines, 60);
  const Comparison computed = compareEngines("options opt=0\n" + program, {}, engines, 60);
  const Comparison& differing = folded.disagreement.empty() ? computed : folded;
  EXPECT_THAT(differing.disagreement, HasSubstr("but in the interpreter it returned"));
  EXPECT_THAT(differing.test, testing::MatchesRegex(R"(test f\(\) == -?[0-9]+ prints "1\\n")"));
}

}  // namespace
}  // namespace spillway::fuzz
