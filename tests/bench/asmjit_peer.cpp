#include "tests/bench/asmjit_peer.h"

#ifdef SPILLWAY_ASMJIT

#include <array>

#include <asmjit/x86.h>

#include "core/base/check.h"

namespace spillway::bench {
namespace {

namespace x86 = asmjit::x86;

class Translator {
 public:
  explicit Translator(asmjit::CodeHolder& code) : compiler_(&code) {}

  void compile(const Workload& workload) {
    asmjit::FuncNode* function = compiler_.addFunc(asmjit::FuncSignatureT<uint64_t, uint64_t, uint64_t>());
    for (size_t i = 0; i < parameters_.size(); ++i) {
      parameters_[i] = compiler_.newUInt64();
      function->setArg(i, parameters_[i]);
    }
    for (x86::Gp& variable : variables_) variable = compiler_.newUInt64();
    for (const Step& step : workload.steps) add(step);
    compiler_.ret(variables_[0]);
    compiler_.endFunc();
    require(compiler_.finalize() == asmjit::kErrorOk, "asmjit has failed");
  }

 private:
  asmjit::Error add(const Step& step) {
    const x86::Gp& to = variables_[step.to];
    switch (step.is) {
      case Step::Is::Start:
        return compiler_.imul(to, parameters_[step.to % 2], step.from);
      case Step::Is::Add:
        return compiler_.add(to, variables_[step.from]);
      case Step::Is::Sub:
        return compiler_.sub(to, variables_[step.from]);
      case Step::Is::Xor:
        return compiler_.xor_(to, variables_[step.from]);
      case Step::Is::Mul:
        return compiler_.imul(to, variables_[step.from]);
      case Step::Is::Or:
        return compiler_.or_(to, variables_[step.from]);
      case Step::Is::Shift:
        return compiler_.shr(to, step.from);
      case Step::Is::If:
        otherwise_ = compiler_.newLabel();
        join_ = compiler_.newLabel();
        compiler_.cmp(to, variables_[step.from]);
        return compiler_.jae(otherwise_);
      case Step::Is::Else:
        compiler_.jmp(join_);
        return compiler_.bind(otherwise_);
      case Step::Is::EndIf:
        break;
    }
    return compiler_.bind(join_);
  }

  x86::Compiler compiler_;
  std::array<x86::Gp, 2> parameters_;
  std::array<x86::Gp, kLiveValues> variables_;
  asmjit::Label otherwise_;
  asmjit::Label join_;
};

}  // namespace

std::optional<uint64_t> compileWithAsmjit(const Workload& workload, BestTime& best) {
  asmjit::JitRuntime runtime;
  asmjit::CodeHolder code;
  best.time([&] {
    code.init(runtime.environment());
    Translator(code).compile(workload);
  });
  uint64_t (*work)(uint64_t, uint64_t) = nullptr;
  require(runtime.add(&work, &code) == asmjit::kErrorOk, "asmjit cannot place its code");
  return work(workload.a, workload.b);
}

}  // namespace spillway::bench

#else

std::optional<uint64_t> spillway::bench::compileWithAsmjit(const Workload&, BestTime&) { return std::nullopt; }

#endif
