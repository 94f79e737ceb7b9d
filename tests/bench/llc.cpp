#include "tests/bench/llc.h"

#include <cstdlib>
#include <fstream>
#include <vector>

#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/check.h"

namespace spillway::bench {
namespace {

bool succeeds(std::vector<std::string> command) {
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

Llc::Llc(const Workload& workload) {
  std::string pattern = std::filesystem::temp_directory_path() / "spillway-bench-XXXXXX";
  require(mkdtemp(pattern.data()) != nullptr, "cannot make a temporary folder");
  folder_ = pattern;
  std::ofstream(folder_ / "work.ll") << workload.llvm;
  std::ofstream(folder_ / "empty.ll") << "define void @nothing() {\n  ret void\n}\n";
}

Llc::~Llc() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

bool Llc::compile(const std::string& name) const {
  return succeeds({SPILLWAY_LLC, "-O0", "-filetype=obj", folder_ / (name + ".ll"), "-o", folder_ / (name + ".o")});
}

std::optional<uint64_t> Llc::result(const Workload& workload) const {
  const std::string library = folder_ / "work.so";
  void* handle =
      succeeds({"cc", "-shared", folder_ / "work.o", "-o", library}) ? dlopen(library.c_str(), RTLD_NOW) : nullptr;
  if (handle == nullptr) return std::nullopt;
  const uint64_t value =
      reinterpret_cast<uint64_t (*)(uint64_t, uint64_t)>(dlsym(handle, "work"))(workload.a, workload.b);
  dlclose(handle);
  return value;
}

}  // namespace spillway::bench
