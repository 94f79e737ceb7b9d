// What compilers make of correct C breaks no rule, and each fault that is planted in it is found.

#include <string>

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

class CompilersConvention : public CommandLine {
 protected:
  void compileIdioms(const std::string& compiler) const {
    ASSERT_EQ(sh(compiler + " -S -o idioms.s " SPILLWAY_SOURCE_DIR "/tests/hardware/idioms.c").status, 0) << compiler;
  }

  nlohmann::json runOnStepper(const std::string& file) const {
    return sh("spillway run --engine stepper --json --timeout 300 " + file).json();
  }

  void expectNoViolation(const std::string& compiler) const {
    for (const char* level : {"-O0", "-Os", "-O2 -fstack-protector-all", "-O3 -march=x86-64-v3"}) {
      compileIdioms(compiler + " " + level);
      const nlohmann::json run = runOnStepper("idioms.s");
      EXPECT_EQ(run["violations"], nlohmann::json::array()) << level;
      EXPECT_EQ(run["value"], "7") << level << ": " << run["message"];
    }
  }

  /// The first rule that is broken once a script of sed's has been applied to one function.
  std::string ruleAfter(const std::string& function, const std::string& script) const {
    sh(fmt::format("sed -E '/^{0}:/,/\\.size/ {1}' idioms.s > planted.s", function, script));
    const nlohmann::json violations = runOnStepper("planted.s")["violations"];
    return violations.empty() ? "none" : violations[0]["rule"].get<std::string>();
  }
};

TEST_F(CompilersConvention, IsKeptByGcc) { expectNoViolation("gcc"); }

TEST_F(CompilersConvention, IsKeptByClang) {
  if (sh("clang --version").status != 0) GTEST_SKIP() << "there is no clang";
  expectNoViolation("clang");
}

TEST_F(CompilersConvention, IsBrokenByEachPlantedFault) {
  compileIdioms("gcc -O2");
  EXPECT_EQ(ruleAfter("all_ones_if_below", "s/(popq\\s+)%rbx/\\1%rcx/"), "callee_saved");
  EXPECT_EQ(ruleAfter("all_ones_if_below", "s/popq.*//"), "stack_pointer");
  EXPECT_EQ(ruleAfter("all_ones_if_below", "s/popq/incq 8(%rsp); popq/"), "return_address");
  EXPECT_EQ(ruleAfter("all_ones_if_below", "s/call.*/push %rax; &; pop %rcx/"), "alignment");
  EXPECT_EQ(ruleAfter("all_ones_if_below", "s/%ebx/%esi/"), "caller_saved");
  EXPECT_EQ(ruleAfter("all_ones_if_below", "s/%ebx/-16(%rsp)/"), "red_zone");
}

}  // namespace
}  // namespace spillway
