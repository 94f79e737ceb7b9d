#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <filesystem>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#else
#include <sys/auxv.h>
#endif

namespace spillway {

/// Where the running program's file is, by the path that it was started with. That needs no `/proc`.
inline std::filesystem::path programFolder() {
#ifdef __APPLE__
  std::array<char, PATH_MAX> buffer{};
  uint32_t size = buffer.size();
  _NSGetExecutablePath(buffer.data(), &size);
  const char* const path = buffer.data();
#else
  const auto* const path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
#endif
  std::error_code ignored;
  return std::filesystem::weakly_canonical(path, ignored).parent_path();
}

}  // namespace spillway
