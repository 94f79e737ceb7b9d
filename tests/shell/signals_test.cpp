#include "shell/system/deadline.h"
#include "shell/system/workers.h"
#include "tests/shell/command_line.h"
#include "tests/shell/process_group.h"

namespace spillway {
namespace {

using testing_support::ProcessGroup;
using testing_support::waitUntil;

class Signals : public CommandLineOnCpu, public testing::WithParamInterface<const char*> {};

// Starting takes little of that time, so the loop has been reached.
TEST_P(Signals, CtrlCKeepsWhatARunHasPrinted) {
  ProcessGroup run(scriptFor(fmt::format("exec spillway run a.sir forever --timeout 9999 --engine {}", GetParam())));
  waitUntil([&] { return run.secondsSoFar() > 0.3; });
  run.send(SIGINT);
  const int status = run.wait();
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
  EXPECT_EQ(scratch.read(".out"), "started\n");
  EXPECT_EQ(scratch.read(".err"), "spillway: forever() was interrupted\n");
}

TEST_P(Signals, CtrlCIsNoTimeout) {
  ProcessGroup run(
      scriptFor(fmt::format("exec spillway run a.sir forever --json --timeout 9999 --engine {}", GetParam())));
  waitUntil([&] { return run.secondsSoFar() > 0.3; });
  run.send(SIGINT);
  run.wait();
  EXPECT_EQ(nlohmann::json::parse(scratch.read(".out"))["status"], "interrupted");
}

TEST_F(CommandLine, CtrlCLeavesATraceWhole) {
  ProcessGroup run(scriptFor("exec spillway trace a.sir forever --break 7 --json --timeout 9999"));
  waitUntil([&] { return run.secondsSoFar() > 0.3; });
  run.send(SIGINT);
  const int status = run.wait();
  EXPECT_TRUE(WIFSIGNALED(status));
  const nlohmann::json trace = nlohmann::json::parse(scratch.read(".out"));
  EXPECT_EQ(trace["status"], "interrupted");
  EXPECT_EQ(trace["frames"][0]["function"], "forever");
}

TEST_P(Signals, CtrlZTakesNoneOfATestsTime) {
  scratch.write("z.sir", "func f() {\nl:\njump l\n}\ntest f()\n");
  ProcessGroup run(scriptFor(fmt::format("exec spillway test z.sir --timeout 0.5 --engine {}", GetParam())));
  waitUntil([&] { return run.secondsSoFar() > 0.1 || !scratch.read(".out").empty(); });
  run.send(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(500));
  run.send(SIGCONT);
  run.wait();
  EXPECT_THAT(scratch.read(".out"), testing::HasSubstr("reached the time limit"));
  EXPECT_GE(run.secondsInAll(), 0.49);
}

INSTANTIATE_TEST_SUITE_P(On, Signals, testing::Values("interp", "native"));

std::string sitOutSuspension(size_t /*index*/) {
  const pid_t worker = getpid();
  if (fork() == 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    while (getppid() == worker && kill(worker, SIGCONT) == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    _exit(0);
  }
  shell::deadline::extend(0.45);
  raise(SIGSTOP);
  return "done";
}

TEST(Workers, AreNotTakenToHangWhileSuspended) {
  std::string bytes;
  const auto take = [&](size_t, const shell::Answer& answer) {
    bytes = answer.bytes;
    return true;
  };
  shell::runInWorkers({1, 1, [] { return sitOutSuspension; }, take});
  EXPECT_EQ(bytes, "done");
}

}  // namespace
}  // namespace spillway
