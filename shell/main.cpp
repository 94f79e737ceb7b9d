#include <csignal>
#include <exception>
#include <string>
#include <string_view>

#include <unistd.h>

#include "shell/command_line.h"
#include "shell/io/terminal.h"
#include "shell/system/allocator.h"

namespace spillway::shell {
namespace {

void exitAsFault(int /*signal*/) {
  constexpr std::string_view kMessage = "spillway: stopped by an internal fault. Please report it, with the input.\n";
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(static_cast<int>(statusOfFault()));
}

// Scripts are promised an exit status, never a signal.
void catchSignals() {
  static char spareStack[1 << 16];
  const stack_t stack = {.ss_sp = spareStack, .ss_size = sizeof spareStack};
  struct sigaction action = {};
  action.sa_handler = exitAsFault;
  action.sa_flags = SA_ONSTACK;
  sigaction(SIGABRT, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  // Whoever started us may ignore it, and then no child's status could be read.
  std::signal(SIGCHLD, SIG_DFL);
  // The sanitiser's own handlers have far more to say.
  if (SPILLWAY_SANITIZED) return;
  sigaltstack(&stack, nullptr);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE}) sigaction(signal, &action, nullptr);
}

}  // namespace
}  // namespace spillway::shell

int main(int argc, char** argv) {
  using namespace spillway::shell;
  catchSignals();
  keepFreedMemory();
  try {
    return static_cast<int>(finishOutput(runCommandLine({argv + 1, argv + argc})));
  } catch (const std::exception& error) {
    printError(std::string("spillway: internal fault: ") + error.what() + '\n');
    return static_cast<int>(statusOfFault());
  }
}
