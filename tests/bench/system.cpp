#include "tests/bench/system.h"

#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/check.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace spillway::bench {
namespace {

double secondsIn(timeval time) { return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec); }

}  // namespace

std::string readFile(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file) internalFault(fmt::format("cannot read {}", path.string()));
  return {std::istreambuf_iterator<char>(file), {}};
}

std::optional<double> runProgram(std::vector<std::string> command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0) return std::nullopt;
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) return std::nullopt;
  return secondsIn(usage.ru_utime) + secondsIn(usage.ru_stime);
}

uint64_t peakResidentBytes(pid_t process) {
  constexpr std::string_view kField = "VmHWM:";
  const std::string status = readFile(fmt::format("/proc/{}/status", process));
  const size_t field = status.find(kField);
  require(field != std::string::npos, "the kernel does not give a process's peak memory");
  return 1024 * std::stoull(status.substr(field + kField.size()));
}

void resetPeakResidentBytes() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  std::ofstream control("/proc/self/clear_refs");
  require(!(control << "5" << std::flush).fail(), "the kernel does not reset a process's peak memory");
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "spillway-bench-XXXXXX";
  require(mkdtemp(pattern.data()) != nullptr, "cannot make a temporary folder");
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace spillway::bench
