#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

namespace spillway::bench {

std::string readFile(const std::filesystem::path& path);

/// Runs a program to its end, and gives the CPU seconds that it took, or nothing if it is missing or has failed.
std::optional<double> runProgram(std::vector<std::string> command);

/// The most memory that a live process has had resident. It needs Linux.
uint64_t peakResidentBytes(pid_t process);

/// Returns this process's free memory to the system, and starts its peak afresh from what is left. It needs Linux.
void resetPeakResidentBytes();

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace spillway::bench
