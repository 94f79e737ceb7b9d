#include <gmock/gmock.h>

#include "tests/assembled/programs.h"
#include "tests/course/marks.h"

namespace spillway::assembled {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> marksFor(const NamedText& key, const std::string& submission) {
  const course::Key scheme(oneFile(key.text, *languageOfFile(key.name)));
  course::Marking marking(scheme, oneFile(submission, Language::Gas));
  std::vector<std::string> refusals;
  for (const course::Mark& mark : finish(marking)) refusals.push_back(mark.verdict.message);
  return refusals;
}

TEST(GradedAssembly, TakesTheKeysTypesAndItsDrivers) {
  const NamedText key = {"key.sir", R"(
class Box { value: i32 }
func negate(n: i32) -> i32 {
  ret (sub 0, n)
}
func open(box: Box) -> i32 {
  ret (get box, value)
}
func boxed(n: i32) -> i32 {
  box = new Box
  set box, value, n
  ret (call open(box))
}
exercise negate, open
test negate(5) == -5
test negate(any) like negate
test boxed(7) == 7
)"};
  EXPECT_THAT(marksFor(key, "negate: mov %edi, %eax\nneg %eax\nret\nopen: mov 16(%rdi), %eax\nret\n"),
              ElementsAre("", "", ""));
  EXPECT_THAT(
      marksFor(key, "#: func negate(n: i64) -> i64\nnegate: ret\nopen: xor %eax, %eax\nret\n"),
      ElementsAre(HasSubstr("must have the signature"), HasSubstr("must have"), HasSubstr("but it returned 0")));
}

TEST(GradedAssembly, CanHaveAKeyInAssemblyWhoseDriversUseData) {
  const NamedText key = {"key.s", R"(
    .globl before, twice, driver
before: jmp driver
twice: lea (%rdi,%rdi), %rax
    ret
driver: mov first+8(%rip), %rdi
    jmp twice@PLT
    .data
first: .quad 1
second: .quad 21
    .quad twice
#: exercise twice
#: test twice(2) == 4
#: test before() == 42
)"};
  EXPECT_THAT(marksFor(key, "twice: imul $2, %rdi, %rax\nret\n"), ElementsAre("", ""));
  EXPECT_THAT(marksFor(key, "twice: mov $4, %eax\nret\n"), ElementsAre("", HasSubstr("but it returned 4")));
}

}  // namespace
}  // namespace spillway::assembled
