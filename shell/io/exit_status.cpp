#include "shell/io/exit_status.h"

#include <atomic>

namespace spillway::shell {
namespace {

std::atomic<ExitStatus> presentStatusOfFault = ExitStatus::InternalFault;

}  // namespace

ExitStatus statusOfFault() { return presentStatusOfFault; }

void setStatusOfFault(ExitStatus status) { presentStatusOfFault = status; }

}  // namespace spillway::shell
