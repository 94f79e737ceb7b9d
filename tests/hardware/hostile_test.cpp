// Code that has taken the runner over: it makes its system calls from the runner's own code, as the runner does. All
// that it aims at belongs to the test.

#include <array>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "shell/hardware/child.h"
#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"
#include "tests/shell/scratch.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using testing::HasSubstr;

/// The address of `syscall; ret` in a process, or 0.
uint64_t wayToTheKernelIn(pid_t process) {
  std::ifstream maps(fmt::format("/proc/{}/maps", process));
  const Descriptor memory(open(fmt::format("/proc/{}/mem", process).c_str(), O_RDONLY));
  for (std::string line; std::getline(maps, line);) {
    if (line.find(" r-xp ") == std::string::npos || line.find("libc") == std::string::npos) continue;
    const uint64_t start = std::stoull(line, nullptr, 16);
    std::string code(std::stoull(line.substr(line.find('-') + 1), nullptr, 16) - start, '\0');
    if (pread(memory.number(), code.data(), code.size(), static_cast<off_t>(start)) <= 0) continue;
    if (const size_t offset = code.find("\x0f\x05\xc3"); offset != std::string::npos) return start + offset;
  }
  return 0;
}

struct Attack {
  uint64_t systemCall;
  std::array<uint64_t, 6> arguments{};
  std::string data;  // is at kData
  bool repeats = false;
  double seconds = 60;
};

class HostileCode : public testing::Test {
 protected:
  static constexpr uint64_t kData = kUsualLayout.data;

  void SetUp() override {
    ASSERT_FALSE(child_.prepare(recursiveSum()));
    if (wayToTheKernelIn(child_.id()) == 0) GTEST_SKIP() << "this system does not show the runner's memory";
  }

  Outcome endOf(const Attack& attack) {
    // mov rax, r12; call rbx; and then a return, or the same again.
    const char* code = attack.repeats ? "4c 89 e0 ff d3 eb f9" : "4c 89 e0 ff d3 c3";
    EXPECT_FALSE(child_.prepare(unrulyImageOf(fromHex(code), {attack.data.begin(), attack.data.end()})));
    guest::Launch launch = launchWith();
    launch.registers[Reg::Rbx] = wayToTheKernelIn(child_.id());
    launch.registers[Reg::R12] = attack.systemCall;
    constexpr std::array kPlaces = {Reg::Rdi, Reg::Rsi, Reg::Rdx, Reg::R10, Reg::R8, Reg::R9};
    for (size_t i = 0; i < kPlaces.size(); ++i) launch.registers[kPlaces[i]] = attack.arguments[i];
    EXPECT_FALSE(child_.send(launch, protocol::Mode::Run));
    Outcome outcome = child_.receive(attack.seconds);
    EXPECT_EQ(child_.id(), 0) << "the process has outlived its call";
    return outcome;
  }

  void expectRefused(const Attack& attack) {
    const Outcome outcome = endOf(attack);
    EXPECT_EQ(outcome.trap, Trap::BadInstruction) << attack.systemCall;
    EXPECT_THAT(outcome.message, HasSubstr("a system call")) << attack.systemCall;
  }

  static Attack sending(const std::string& bytes, double seconds = 60) {
    return {SYS_sendto, {protocol::kSocket, kData, bytes.size()}, bytes, true, seconds};
  }

  Child child_{{}};
};

TEST_F(HostileCode, OpensNoFileAndNoSocket) {
  const testing_support::Scratch scratch;
  const std::string path = scratch.path("made");
  expectRefused({SYS_open, {kData, O_CREAT | O_WRONLY, 0600}, path});
  expectRefused({SYS_openat, {static_cast<uint64_t>(AT_FDCWD), kData, O_CREAT | O_WRONLY, 0600}, path});
  constexpr uint64_t kAsX32 = 0x4000'0000;
  expectRefused({kAsX32 | SYS_creat, {kData, 0600}, path});
  expectRefused({SYS_mkdir, {kData, 0700}, path});
  EXPECT_FALSE(std::filesystem::exists(path));

  expectRefused({SYS_socket, {AF_UNIX, SOCK_STREAM}});
  expectRefused({SYS_memfd_create, {kData}});
  expectRefused({SYS_io_uring_setup, {1, kData}});
  expectRefused({SYS_sendto, {protocol::kLifeline, kData, 1}});
  expectRefused({SYS_sendto, {protocol::kSocket, kData, 1, 0, kData, 2}});
  expectRefused({SYS_close, {protocol::kLifeline}});
}

TEST_F(HostileCode, StartsAndSignalsNoProcess) {
  const pid_t bystander = fork();
  if (bystander == 0) _exit(pause());
  ASSERT_GT(bystander, 0);
  const auto id = static_cast<uint64_t>(bystander);
  expectRefused({SYS_kill, {id, SIGTERM}});
  expectRefused({SYS_tgkill, {id, id, SIGTERM}});
  expectRefused({SYS_pidfd_open, {id}});
  expectRefused({SYS_fcntl, {protocol::kLifeline, F_SETOWN, id}});
  int status = 0;
  kill(bystander, SIGKILL);
  waitpid(bystander, &status, 0);
  EXPECT_EQ(WTERMSIG(status), SIGKILL);

  const testing_support::Scratch scratch;
  expectRefused({SYS_fork});
  expectRefused({SYS_clone, {SIGCHLD}});
  expectRefused({SYS_execve, {kData}, scratch.path("program")});
}

TEST_F(HostileCode, LeavesNoCoreDump) {
  rlimit own{};
  rlimit limit{};
  ASSERT_EQ(getrlimit(RLIMIT_CORE, &own), 0);
  ASSERT_EQ(prlimit(child_.id(), RLIMIT_CORE, nullptr, &limit), 0);
  EXPECT_LE(limit.rlim_max, 1U);
  EXPECT_GE(limit.rlim_cur, std::min<rlim_t>(own.rlim_max, 1));
}

TEST_F(HostileCode, GetsNoMoreMemoryAndNoNewCode) {
  constexpr uint64_t kWritable = PROT_READ | PROT_WRITE;
  constexpr uint64_t kPrivate = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  EXPECT_GT(static_cast<int64_t>(endOf({SYS_mmap, {0, kPageSize, kWritable, kPrivate}}).value), 0);
  EXPECT_EQ(static_cast<int64_t>(endOf({SYS_mmap, {0, uint64_t{2} << 30, kWritable, kPrivate}}).value), -ENOMEM);
  expectRefused({SYS_mmap, {0, kPageSize, kWritable, MAP_SHARED | MAP_ANONYMOUS}});
  expectRefused({SYS_mmap, {0, kPageSize, kWritable | PROT_EXEC, kPrivate}});
  expectRefused({SYS_mprotect, {kUsualLayout.code, kPageSize, kWritable}});
  expectRefused({SYS_setrlimit, {RLIMIT_AS, kData}});
}

TEST_F(HostileCode, OutlastsNoTimeLimitAsleepOrTalking) {
  EXPECT_EQ(endOf({SYS_recvfrom, {protocol::kSocket, kData, 1}, "", false, 0.05}).status, Status::TimedOut);
  // It never reads the answers, so a parent that waited to send them would wait for ever.
  EXPECT_EQ(endOf(sending(protocol::framed(protocol::Frame::WantsInput, ""), 0.05)).status, Status::TimedOut);
}

TEST_F(HostileCode, PrintsNoMoreThanTheLimit) {
  const Outcome outcome = endOf(sending(protocol::framed(protocol::Frame::Output, std::string(8000, 'x'))));
  EXPECT_EQ(outcome.trap, Trap::BadAccess);
  EXPECT_LE(outcome.output.size(), limits::kOutputBytes);
}

TEST_F(HostileCode, IsBlamedForWhatItDoesToTheRunner) {
  for (const Attack& attack : {Attack{SYS_exit_group, {7}}, sending("nonsense"),
                               Attack{SYS_munmap, {kUsualLayout.stackTop + kPageSize, uint64_t{0x5fff} << 32}}}) {
    const Outcome outcome = endOf(attack);
    EXPECT_EQ(outcome.status, Status::Trapped) << outcome.message;
    EXPECT_EQ(outcome.trap, Trap::BadAccess);
  }
}

TEST_F(HostileCode, SharesItsProcessWithNoOtherCall) {
  const pid_t shared = child_.id();
  ASSERT_FALSE(child_.prepare(imageOfBytes(fromHex("c3"))));
  EXPECT_EQ(child_.id(), shared);
  guest::Image unruly = *imageOfBytes(fromHex("c3"));
  unruly.metadata.mayMisbehave = true;
  ASSERT_FALSE(child_.prepare(std::make_shared<guest::Image>(unruly)));
  const pid_t own = child_.id();
  EXPECT_NE(own, shared);
  ASSERT_FALSE(child_.prepare(recursiveSum()));
  EXPECT_NE(child_.id(), own);
}

}  // namespace
}  // namespace spillway::hardware
