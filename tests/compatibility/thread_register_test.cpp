// Before release 0.4 every function called the runtime by way of r15, and snapshots have those bytes.

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

constexpr const char* kSharing = "func share(a: i32, b: i32) -> i32 {\n  print a\n  q = udiv a, b\n  ret q\n}\n";

constexpr const char* kStoredByThirdRelease = R"(; spillway snapshot 1

func share(a: i32 in rdi, b: i32 in rsi) -> i32 in rax
  rsp+8          8  return_address QWORD
  rsp+0          8  padding

  48 83 ec 08                      sub rsp, 0x8
  48 63 c7                         movsxd rax, edi
  41 ff 57 78                      call [r15+0x78]
  48 8d 05 1e 00 00 00             lea rax, [rip+0x1e]
  41 ff 97 90 00 00 00             call [r15+0x90]
  85 f6                            test esi, esi
  74 0b                            jz 0x28
  89 f8                            mov eax, edi
  31 d2                            xor edx, edx
  f7 f6                            div esi
  48 83 c4 08                      add rsp, 0x8
  c3                               ret
  41 ff 57 40                      call [r15+0x40]
  data 01 00 00 00 0a
)";

class SnapshotWithThreadRegister : public CommandLine {
 protected:
  SnapshotWithThreadRegister() {
    scratch.write("share.sir", kSharing);
    scratch.write("share.snap", kStoredByThirdRelease);
  }
};

TEST_F(SnapshotWithThreadRegister, PassesUntilItIsUpdated) {
  EXPECT_THAT(sh("spillway test share.sir").out, testing::HasSubstr("1 passed, 0 failed"));
  EXPECT_EQ(sh("spillway test share.sir --update").status, 0);
  EXPECT_THAT(scratch.read("share.snap"), testing::HasSubstr("call runtime.trap_div_zero"));
}

TEST_F(SnapshotWithThreadRegister, FailsOnAnyOtherChange) {
  EXPECT_THAT(sh("sed -i s/udiv/urem/ share.sir && spillway test share.sir").out,
              testing::HasSubstr("0 passed, 1 failed"));
}

}  // namespace
}  // namespace spillway
