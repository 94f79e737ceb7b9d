#include "shell/workers.h"

#include <csignal>

#include <gmock/gmock.h>
#include <unistd.h>

namespace spillway::shell {
namespace {

std::string misbehave(size_t index, Deadline& deadline) {
  deadline.extend(index == 3 ? 0 : 1000);
  if (index == 1) raise(SIGKILL);
  if (index == 3) pause();
  return std::string(index * 100'000, 'x');
}

TEST(Workers, AnswerInOrderThoughSomeCrashOrHang) {
  for (const unsigned workers : {1, 3}) {
    std::vector<std::pair<size_t, Mishap>> answers;
    const auto take = [&](size_t, const Answer& answer) {
      answers.emplace_back(answer.bytes.size(), answer.mishap);
      return true;
    };
    runInWorkers({5, workers, [] { return misbehave; }, take});
    using enum Mishap;
    EXPECT_EQ(answers, decltype(answers)({{0, None}, {0, Crashed}, {200'000, None}, {0, Hung}, {400'000, None}}));
  }
}

}  // namespace
}  // namespace spillway::shell
