#include "tests/bench/llc.h"

#include <fstream>

#include "tests/bench/gcc_library.h"

namespace spillway::bench {

Llc::Llc(const Workload& workload, std::string level) : level_(std::move(level)) {
  std::ofstream(folder_ / "work.ll") << workload.llvm;
  std::ofstream(folder_ / "empty.ll") << "define void @nothing() {\n  ret void\n}\n";
}

std::optional<double> Llc::compile(const std::string& name) const {
  return runProgram({SPILLWAY_LLC, level_, "-filetype=obj", folder_ / (name + ".ll"), "-o", folder_ / (name + ".o")});
}

uint64_t Llc::result(const Workload& workload) const {
  const GccLibrary library(folder_ / "work.o", {});
  return library.symbol<uint64_t(uint64_t, uint64_t)>("work")(workload.a, workload.b);
}

}  // namespace spillway::bench
