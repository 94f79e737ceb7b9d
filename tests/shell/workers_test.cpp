#include "shell/system/workers.h"

#include <csignal>
#include <thread>

#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include "shell/system/deadline.h"

namespace spillway::shell {
namespace {

std::string misbehave(size_t index) {
  deadline::extend(index == 3 || index == 5 ? 0.15 : 1000);
  if (index == 1) raise(SIGKILL);
  if (index == 3) {
    while (true) pause();
  }
  if (index == 5) {
    while (true) getppid();
  }
  return std::string(index * 100'000, 'x');
}

TEST(Workers, AnswerInOrderThoughSomeCrashOrHang) {
  for (const unsigned workers : {1, 3}) {
    std::vector<std::pair<size_t, Mishap>> answers;
    const auto take = [&](size_t, const Answer& answer) {
      answers.emplace_back(answer.bytes.size(), answer.mishap);
      return true;
    };
    runInWorkers({6, workers, [] { return misbehave; }, take});
    using enum Mishap;
    EXPECT_EQ(answers,
              decltype(answers)({{0, None}, {0, Crashed}, {200'000, None}, {0, Hung}, {400'000, None}, {0, Hung}}));
  }
}

#ifdef __linux__
TEST(Workers, AreAsManyAsTheAffinityMaskHasCores) {
  std::thread([] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(usableCores(), 1U);
  }).join();
}
#endif

}  // namespace
}  // namespace spillway::shell
