#include "tests/bench/gcc_library.h"

#include <dlfcn.h>

#include "core/base/check.h"

namespace spillway::bench {

bool GccLibrary::isAvailable() {
  return runProgram({"gcc", "-E", "-x", "c", "/dev/null", "-o", "/dev/null"}).has_value();
}

GccLibrary::GccLibrary(const std::filesystem::path& input, const std::vector<std::string>& flags) {
  const std::string library = folder_ / "peer.so";
  std::vector<std::string> command = {"gcc", "-shared", "-fPIC", input, "-o", library, "-lm"};
  command.insert(command.end(), flags.begin(), flags.end());
  require(runProgram(command).has_value(), "gcc has failed");
  handle_ = dlopen(library.c_str(), RTLD_NOW);
  if (handle_ == nullptr) internalFault(dlerror());
}

GccLibrary::~GccLibrary() { dlclose(handle_); }

void* GccLibrary::addressOf(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) internalFault(dlerror());
  return address;
}

}  // namespace spillway::bench
