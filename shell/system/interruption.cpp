#include "shell/system/interruption.h"

#include <csignal>
#include <cstdio>

namespace spillway::shell {
namespace {

std::atomic<bool> isInterrupted;
std::atomic<int> interruptingSignal;

void noteInterruption(int signal) {
  interruptingSignal = signal;
  isInterrupted = true;
}

}  // namespace

// Without SA_RESTART, a second one frees a write that nobody reads.
const std::atomic<bool>& deferInterruptions() {
  struct sigaction noting = {};
  noting.sa_handler = noteInterruption;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    if (before.sa_handler != SIG_IGN) sigaction(signal, &noting, nullptr);
  }
  return isInterrupted;
}

void giveUp() { isInterrupted = true; }

void yieldToInterruption() {
  if (interruptingSignal == 0) return;
  std::fflush(stdout);
  std::signal(interruptingSignal, SIG_DFL);
  std::raise(interruptingSignal);
}

}  // namespace spillway::shell
