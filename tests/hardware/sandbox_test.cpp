#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "shell/hardware/child.h"
#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"
#include "tests/hardware/refusing.h"
#include "tests/shell/scratch.h"
#include "tests/support/layouts.h"

namespace spillway::hardware {
namespace {

using namespace amd64;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr double kAmpleSeconds = 60;

/// The message of the fault that these bytes must end in. The runner must be well again afterwards.
std::string faultOf(const std::string& hex) {
  Runner runner;
  const Outcome outcome = runner.run(imageOfBytes(fromHex(hex)), launchWith(), kAmpleSeconds);
  EXPECT_EQ(outcome.status, Status::Fault) << hex;
  EXPECT_EQ(runner.run(recursiveSum(), launchWith(4), kAmpleSeconds).value, 10U);
  return outcome.message;
}

std::string procFile(const Child& child, std::string_view name) {
  std::ifstream file(fmt::format("/proc/{}/{}", child.id(), name));
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Sandbox, RefusesEverySystemCallFromCompiledCode) {
  EXPECT_THAT(faultOf("b8 27 00 00 00 0f 05 c3"), HasSubstr("a system call"));  // getpid
  EXPECT_THAT(faultOf("b8 0c 00 00 00 0f 05 c3"), HasSubstr("a system call"));  // brk, which the runner itself may call
}

std::shared_ptr<const guest::Image> movedTo(const guest::Layout& layout, std::vector<uint8_t> bytes) {
  return std::make_shared<guest::Image>(guest::Image{std::move(bytes), kTestStackSize, Cpu::V2, {}, {}, layout});
}

// One runner has them all in turn, so it must not keep an earlier layout's filter.
TEST(Sandbox, IsAsTightWhereverTheImageIs) {
  Runner runner;
  for (const auto& [name, layout] : testing_support::kOtherLayouts) {
    const auto endOf = [&runner, place = layout](std::vector<uint8_t> bytes) {
      EXPECT_EQ(runner.run(recursiveSum(), launchWith(4), kAmpleSeconds).value, 10U);
      return runner.run(movedTo(place, std::move(bytes)), launchWith(0, place), kAmpleSeconds).message;
    };
    const std::vector<uint8_t> callsBrk = fromHex("b8 0c 00 00 00 0f 05 c3");
    std::vector<uint8_t> callsBrkFromSecondPage(kPageSize, 0x90);
    callsBrkFromSecondPage.insert(callsBrkFromSecondPage.end(), callsBrk.begin(), callsBrk.end());
    EXPECT_THAT(endOf(callsBrk), HasSubstr("a system call")) << name;
    EXPECT_THAT(endOf(callsBrkFromSecondPage), HasSubstr("a system call")) << name;
    EXPECT_THAT(endOf(fromHex("88 05 00 00 00 00 c3")), HasSubstr(fmt::format("write to {:#x}", layout.code + 6)));
    EXPECT_THAT(endOf(fromHex("ff e4")), HasSubstr("no code there")) << name;
  }
}

TEST(Sandbox, StopsCodeWhereverItIs) {
  const guest::Layout layout = testing_support::kOtherLayouts[0].layout;
  Runner runner;
  // mov eax, 7; print it; loop for ever. Only a runner that has heeded the signal sends the output.
  std::vector<uint8_t> endless = fromHex("b8 07 00 00 00 41 ff 57 00 eb fe");
  endless[8] = threadOffsetOf(RuntimeEntry::PrintInteger);
  const Outcome stopped = runner.run(movedTo(layout, endless), launchWith(0, layout), 0.1);
  EXPECT_EQ(stopped.status, Status::TimedOut);
  EXPECT_EQ(stopped.output, "7");
}

TEST(Sandbox, KeepsCodeFromBeingWrittenAndDataFromBeingRun) {
  EXPECT_THAT(faultOf("88 05 00 00 00 00 c3"), HasSubstr("a stray write to 0x200000100006, which is code"));
  EXPECT_THAT(faultOf("ff e4"), HasSubstr("no code there"));     // jmp rsp
  EXPECT_THAT(faultOf("41 ff e7"), HasSubstr("no code there"));  // jmp r15
}

TEST(Sandbox, ReportsASignalWithItsPlace) {
  EXPECT_THAT(faultOf("90 0f 0b"), HasSubstr("the CPU stopped at 0x200000100001 (ud2): no program may execute"));
  EXPECT_THAT(faultOf("f7 f1"), HasSubstr("a division by zero"));
  EXPECT_THAT(faultOf("cc"), HasSubstr("at 0x200000100000 (int3)"));
  EXPECT_THAT(faultOf("31 e4 c3"), HasSubstr("a stray read of 0x0"));
}

TEST(Sandbox, LimitsMemory) {
  guest::Image greedy = *imageOfBytes(fromHex("c3"), 1400 * uint64_t{limits::kMebibyte});
  greedy.metadata.usesHeap = true;
  greedy.metadata.options.heap = limits::kHeapBytes;
  const Outcome outcome = Runner().run(std::make_shared<guest::Image>(greedy), launchWith(), kAmpleSeconds);
  EXPECT_EQ(outcome.status, Status::Skipped);
  EXPECT_THAT(outcome.message, HasSubstr("no room for the stack and the heap"));
}

TEST(Sandbox, LeavesTheChildTwoDescriptorsAndNoWritableCode) {
  const Descriptor stray(fcntl(STDERR_FILENO, F_DUPFD, 100));
  Child child({});
  ASSERT_FALSE(child.prepare(recursiveSum()));
  std::vector<int> open;
  for (const auto& entry : std::filesystem::directory_iterator(fmt::format("/proc/{}/fd", child.id()))) {
    open.push_back(std::stoi(entry.path().filename()));
  }
  EXPECT_THAT(open, UnorderedElementsAre(protocol::kSocket, protocol::kLifeline));
  EXPECT_THAT(procFile(child, "maps"), HasSubstr("200000100000-200020100000 r-xs"));
  EXPECT_THAT(procFile(child, "maps"), Not(HasSubstr(" rwx")));
  EXPECT_THAT(procFile(child, "status"), HasSubstr("Seccomp:\t2"));
}

TEST(Sandbox, ReplacesAChildThatWasKilledWhileIdle) {
  Child child({});
  ASSERT_FALSE(child.prepare(recursiveSum()));
  const pid_t first = child.id();
  kill(first, SIGKILL);
  siginfo_t info{};
  waitid(P_PID, first, &info, WEXITED | WNOWAIT);
  EXPECT_FALSE(child.prepare(recursiveSum()));
  EXPECT_NE(child.id(), first);
}

TEST(Sandbox, ABusyChildDiesWithItsParent) {
  // As a subreaper, this process inherits the orphan and can see how it ends.
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  std::array<int, 2> report{};
  ASSERT_EQ(pipe2(report.data(), O_CLOEXEC), 0);
  const Descriptor reader(report[0]);
  const Descriptor writer(report[1]);
  const pid_t parent = fork();
  if (parent == 0) {
    Child child({});
    const bool failed = child.prepare(imageOfBytes(fromHex("eb fe"))) || child.send(launchWith(), protocol::Mode::Run);
    const pid_t id = failed ? 0 : child.id();
    _exit(write(writer.number(), &id, sizeof id) > 0 ? 0 : 1);
  }
  pid_t orphan = 0;
  int status = 0;
  ASSERT_GT(read(reader.number(), &orphan, sizeof orphan), 0);
  ASSERT_NE(orphan, 0);
  waitpid(parent, &status, 0);
  EXPECT_EQ(waitpid(orphan, &status, 0), orphan);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

TEST(Sandbox, SkipsWhereTheSystemRefusesWhatTheRunnerNeeds) {
  for (const int systemCall : {SYS_memfd_create, SYS_socketpair, SYS_ftruncate}) {
    whileRefusing(systemCall, [] {
      const Outcome outcome = Runner().run(recursiveSum(), launchWith(4), kAmpleSeconds);
      EXPECT_EQ(outcome.status, Status::Skipped);
      EXPECT_THAT(outcome.message, HasSubstr("this system refuses"));
    });
  }
}

// The limit is set for the runner alone, since a sanitised program cannot start under one.
TEST(Sandbox, SkipsUnderALimitOnAddressSpace) {
  const testing_support::Scratch scratch;
  scratch.write("runner", "#!/bin/sh\nulimit -v 500000\nexec '" SPILLWAY_BIN_DIR "/spillway-runner'\n");
  std::filesystem::permissions(scratch.path("runner"), std::filesystem::perms::owner_all);
  const Outcome outcome = Runner(scratch.path("runner")).run(recursiveSum(), launchWith(4), kAmpleSeconds);
  EXPECT_EQ(outcome.status, Status::Skipped);
  EXPECT_THAT(outcome.message, HasSubstr("refuses to map memory"));
}

TEST(Sandbox, NothingRunsWhereSeccompIsRefused) {
  whileRefusing(SYS_seccomp, [] {
    const Outcome outcome = Runner().run(recursiveSum(), launchWith(4), kAmpleSeconds);
    EXPECT_EQ(outcome.status, Status::Skipped);
    EXPECT_THAT(outcome.message, HasSubstr("refuses a seccomp filter"));
  });
}

}  // namespace
}  // namespace spillway::hardware
