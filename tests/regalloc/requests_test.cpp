#include <gmock/gmock.h>

#include "core/front/compile.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(RegisterRequest, StagesAnEncodingAtEveryLevel) {
  for (const std::string options : {"opt=0", "opt=1", "opt=2", "regs=4"}) {
    EXPECT_THAT(
        listingOf(
            "options " + options +
            "\nfunc f(a: i64 @r13, i: i64 @R12) -> i64 {\nk: i64 @ebx = 3\nx @r9 = xor a, i\nx = sub x, k\nret x\n}"),
        testing::IsSupersetOf({"push r13", "mov ebx, 0x3", "xor r9, r12", "sub r9, rbx"}))
        << options;
  }
  EXPECT_THAT(listingOf("options cpu=v4\nfunc f(v: i32x16 @zmm20) -> i32x16 {\nv = add v, v\nret v\n}"),
              Contains("vpaddd zmm20, zmm20, zmm20"));
}

TEST(RegisterRequest, HoldsRoundALoopAndAcrossACall) {
  EXPECT_THAT(
      listingOf(
          "func g() {}\nfunc f(n: i32 @r14) {\nloop:\ncall g()\nold = n\nn = sub n, 1\nbr old, loop, done\ndone:\n}"),
      Contains("sub r14d, 0x1"));
}

TEST(RegisterRequest, WarnsWhereItCannotBeGranted) {
  const std::pair<std::string, std::string> cases[] = {
      {"func f(x: i64 @rsp) {}", "1:15: 'x' cannot be kept in rsp: that is the stack pointer"},
      {"func f(x: i64 @r15) {}", "reaches the runtime"},
      {"func f(x: f64 @rax) {}", "another kind of register"},
      {"func f(x: f64 @xmm16) {}", "needs cpu=v4"},
      {"func f(x: i64 @rbp) {}\noptions frame_pointer=on", "the frame pointer"},
      {"func f(x: i64 @rbx) {}\noptions locals=stack", "locals=stack"},
      {"func f(x: i64 @rcx) -> i64 {\ncall f(x)\nret x\n}", "a call or another instruction"},
      {"func f(x: i64 @rbx, y: i64 @rbx) -> i64 {\nz = add x, y\nret z\n}", "'y' cannot be kept in rbx: 'x' is in it"}};
  for (const auto& [text, warning] : cases) {
    EXPECT_THAT(diagnosticsOf(text), ElementsAre(HasSubstr(warning)));
    EXPECT_TRUE(front::compile(text)->ok()) << text;
  }
}

TEST(RegisterRequest, MustNameOneRegister) {
  EXPECT_THAT(diagnosticsOf("func f(x: i64 @r31) {}"), ElementsAre(HasSubstr("no register is called 'r31'")));
  EXPECT_THAT(diagnosticsOf("func f(x: i64 @r8) {\nx @r9 = 1\n}"), ElementsAre(HasSubstr("has already asked for r8")));
}

}  // namespace
}  // namespace spillway
