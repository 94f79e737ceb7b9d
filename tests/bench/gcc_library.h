#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/bench/system.h"

namespace spillway::bench {

/// What gcc makes of one C or object file, loaded into this process.
class GccLibrary {
 public:
  static bool isAvailable();

  GccLibrary(const std::filesystem::path& input, const std::vector<std::string>& flags);
  GccLibrary(const GccLibrary&) = delete;
  GccLibrary& operator=(const GccLibrary&) = delete;
  ~GccLibrary();

  /// A function or a variable that must be there.
  template <class T>
  T& symbol(const char* name) const {
    return *reinterpret_cast<T*>(addressOf(name));
  }

 private:
  void* addressOf(const char* name) const;

  TemporaryFolder folder_;
  void* handle_ = nullptr;
};

}  // namespace spillway::bench
