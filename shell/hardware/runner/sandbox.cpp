#include "shell/hardware/runner/sandbox.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <memory>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/limits.h"
#include "shell/hardware/protocol.h"
#include "shell/hardware/runner/fs_base.h"

namespace spillway::hardware {
namespace {

/// For the data, the stack, both halves of the heap, the interpreter, the output and the runner itself.
constexpr uint64_t kDataBytes = 1792 * uint64_t{limits::kMebibyte};

void closeStrayDescriptors() {
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, protocol::kCodeFile}) close(number);
  if (syscall(SYS_close_range, protocol::kFirstFreeDescriptor, ~0U, 0) == 0) return;
  // Linux before 5.9.
  const long end = sysconf(_SC_OPEN_MAX);
  for (int number = protocol::kFirstFreeDescriptor; number < end; ++number) close(number);
}

bool lowerLimit(decltype(RLIMIT_AS) resource, rlim_t value) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return false;
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, value);
  return setrlimit(resource, &limit) == 0;
}

// Where dumps are piped to a program, the kernel starts it even under a limit of 0. Just a limit of 1 stops both kinds.
bool forbidCoreDumps() {
  const rlimit oneByte = {1, 1};
  return setrlimit(RLIMIT_CORE, &oneByte) == 0 || lowerLimit(RLIMIT_CORE, 0);
}

/// Refuses every system call, even one that the runner itself may make, from any aligned 4 GiB in which the guest has
/// something to execute. It is written out because libseccomp cannot test where a call comes from. Gives an error
/// number, or 0.
int forbidCallsFromGuest(const guest::Layout& layout) {
  static_assert(guest::Layout::kRoomForCode <= UINT32_MAX, "its two ends must tell all the 4 GiB that it touches");
  std::vector<sock_filter> filter = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, instruction_pointer) + 4)};
  // A call comes from the address after its instruction, which may be a part's very end.
  for (const uint64_t address : {layout.stubs, layout.stubPages().end(), layout.code, layout.roomForCode().end()}) {
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<uint32_t>(address >> 32), 0, 1));
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP));
  }
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog program = {static_cast<uint16_t>(filter.size()), filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return errno;
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0 ? 0 : errno;
}

/// Leaves the runner its socket, the clock, and private memory that is not executable. This is the boundary: the guest
/// can jump into the runner's own code, and make any call that this allows. Gives an error number, or 0.
int allowOnlyWhatTheRunnerNeeds() {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_TRAP), seccomp_release);
  if (!filter) return ENOSYS;
  int result = seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_TRAP);
  const auto allow = [&](int call, std::initializer_list<scmp_arg_cmp> conditions) {
    if (result != 0) return;
    const auto count = static_cast<unsigned>(conditions.size());
    result = seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, call, count, conditions.begin());
  };
  for (const int call : {SYS_brk, SYS_munmap, SYS_clock_gettime, SYS_rt_sigreturn, SYS_exit_group}) allow(call, {});
  for (const int call : {SYS_recvfrom, SYS_sendto})
    allow(call, {{0, SCMP_CMP_EQ, protocol::kSocket}, {4, SCMP_CMP_EQ, 0}});
  // Shared pages would outlive their mapping, and so escape the limit on address space.
  constexpr uint64_t kHarmlessFlags = MAP_NORESERVE | MAP_FIXED_NOREPLACE;
  allow(SYS_mmap, {{2, SCMP_CMP_EQ, PROT_READ | PROT_WRITE},
                   {3, SCMP_CMP_MASKED_EQ, ~kHarmlessFlags, MAP_PRIVATE | MAP_ANONYMOUS}});
  for (const uint64_t advice : {MADV_DONTNEED, MADV_HUGEPAGE}) allow(SYS_madvise, {{2, SCMP_CMP_EQ, advice}});
  if (!canWriteFsBase()) allow(SYS_arch_prctl, {{0, SCMP_CMP_EQ, ARCH_SET_FS}});
  return -(result != 0 ? result : seccomp_load(filter.get()));
}

}  // namespace

// PR_SET_PDEATHSIG would fire as soon as the thread that started us ends, and a server's threads come and go.
bool dieWithParent() {
  return fcntl(protocol::kLifeline, F_SETOWN, getpid()) == 0 && fcntl(protocol::kLifeline, F_SETSIG, SIGKILL) == 0 &&
         fcntl(protocol::kLifeline, F_SETFL, O_ASYNC) == 0;
}

std::optional<std::string> enterSandbox(const guest::Image& image) {
  closeStrayDescriptors();
  if (!lowerLimit(RLIMIT_AS, guest::Layout::kRoomForCode + kDataBytes + image.arena().size) || !forbidCoreDumps()) {
    return fmt::format("this system refuses to limit the runner's memory ({})", std::strerror(errno));
  }
  int error = forbidCallsFromGuest(image.layout);
  if (error == 0) error = allowOnlyWhatTheRunnerNeeds();
  if (error == 0) return std::nullopt;
  return fmt::format("this system refuses a seccomp filter ({}), and code never runs on the CPU without one",
                     std::strerror(error));
}

}  // namespace spillway::hardware
