#include "tests/bench/workload.h"

#include <array>

#include <fmt/format.h>

#include "core/base/random.h"

namespace spillway::bench {
namespace {

constexpr uint32_t kStraightOperations = 19;
constexpr uint32_t kOperationsPerArm = 3;  // with the comparison, 26 in all

struct Operation {
  Step::Is step;
  std::string_view sir;
  std::string_view llvm;
  uint64_t (*compute)(uint64_t, uint64_t);
};

constexpr Operation kAdd = {Step::Is::Add, "add", "add", [](uint64_t a, uint64_t b) { return a + b; }};
constexpr Operation kSub = {Step::Is::Sub, "sub", "sub", [](uint64_t a, uint64_t b) { return a - b; }};
constexpr Operation kXor = {Step::Is::Xor, "xor", "xor", [](uint64_t a, uint64_t b) { return a ^ b; }};
constexpr Operation kMul = {Step::Is::Mul, "mul", "mul", [](uint64_t a, uint64_t b) { return a * b; }};
constexpr Operation kOr = {Step::Is::Or, "or", "or", [](uint64_t a, uint64_t b) { return a | b; }};
constexpr Operation kShift = {Step::Is::Shift, "ushr", "lshr", [](uint64_t a, uint64_t b) { return a >> b; }};
constexpr std::array kMix = {kAdd, kAdd, kSub, kSub, kXor, kXor, kMul, kOr, kShift};

/// A variable of ours, by the name that its present value has in LLVM's SSA form.
struct Value {
  std::string name;
  uint64_t bits = 0;
};

using Values = std::array<Value, kLiveValues>;

class Writer {
 public:
  Workload write(uint32_t operations) {
    out_ = {"func work(a: i64, b: i64) -> i64 {\n", "define i64 @work(i64 %a, i64 %b) {\n", 0, random_.bits(),
            random_.bits()};
    for (size_t i = 0; i < kLiveValues; ++i) {
      const Value parameter = i % 2 == 0 ? Value{"%a", out_.a} : Value{"%b", out_.b};
      assign(i, kMul, parameter.name.substr(1), parameter, std::to_string(2 * i + 11), constant(2 * i + 11));
      record(Step::Is::Start, i, 2 * i + 11);
    }
    for (uint32_t diamond = 0; out_.operations + kLiveValues < operations; ++diamond) {
      addOperations(kStraightOperations);
      addDiamond(diamond);
    }
    for (size_t i = 1; i < kLiveValues; ++i) combine(0, kXor, i);
    out_.sir += "  ret v0\n}\n";
    out_.llvm += fmt::format("  ret i64 {}\n}}\n", values_[0].name);
    out_.result = values_[0].bits;
    return std::move(out_);
  }

 private:
  static Value constant(uint64_t bits) { return {std::to_string(bits), bits}; }
  static std::string variable(size_t index) { return fmt::format("v{}", index); }
  std::string freshName() { return fmt::format("%t{}", nextName_++); }
  size_t otherThan(size_t index) { return (index + 1 + random_.below(kLiveValues - 1)) % kLiveValues; }

  void record(Step::Is is, size_t to = 0, size_t from = 0) {
    out_.steps.push_back({is, static_cast<uint32_t>(to), static_cast<uint32_t>(from)});
  }

  void assign(size_t to, const Operation& operation, const std::string& leftText, const Value& left,
              const std::string& rightText, const Value& right) {
    Value result = {freshName(), operation.compute(left.bits, right.bits)};
    out_.sir += fmt::format("  v{} = {} {}, {}\n", to, operation.sir, leftText, rightText);
    out_.llvm += fmt::format("  {} = {} i64 {}, {}\n", result.name, operation.llvm, left.name, right.name);
    values_[to] = std::move(result);
    ++out_.operations;
  }

  void combine(size_t to, const Operation& operation, size_t with) {
    assign(to, operation, variable(to), values_[to], variable(with), values_[with]);
    record(operation.step, to, with);
  }

  // Each operation reads the value that it replaces, so none is dead.
  void addOperations(uint32_t count) {
    for (; count > 0; --count) {
      const size_t to = random_.below(kLiveValues);
      const Operation& operation = random_.pick(kMix);
      if (operation.step != Step::Is::Shift) {
        combine(to, operation, otherThan(to));
        continue;
      }
      const Value distance = constant(random_.between(1, 7));
      assign(to, operation, variable(to), values_[to], distance.name, distance);
      record(Step::Is::Shift, to, distance.bits);
    }
  }

  Values addArm(std::string_view side, uint32_t number, const Values& before) {
    values_ = before;
    out_.sir += fmt::format("{}{}:\n", side, number);
    out_.llvm += fmt::format("{}{}:\n", side, number);
    addOperations(kOperationsPerArm);
    out_.sir += fmt::format("  jump join{}\n", number);
    out_.llvm += fmt::format("  br label %join{}\n", number);
    return values_;
  }

  void addDiamond(uint32_t number) {
    const size_t left = random_.below(kLiveValues);
    const size_t right = otherThan(left);
    const Values before = values_;
    out_.sir += fmt::format("  c = ult v{0}, v{1}\n  br c, then{2}, else{2}\n", left, right, number);
    out_.llvm += fmt::format("  %c{2} = icmp ult i64 {0}, {1}\n  br i1 %c{2}, label %then{2}, label %else{2}\n",
                             before[left].name, before[right].name, number);
    ++out_.operations;
    record(Step::Is::If, left, right);
    const Values ifSo = addArm("then", number, before);
    record(Step::Is::Else);
    const Values ifNot = addArm("else", number, before);
    record(Step::Is::EndIf);
    out_.sir += fmt::format("join{}:\n", number);
    out_.llvm += fmt::format("join{}:\n", number);
    for (size_t i = 0; i < kLiveValues; ++i) {
      if (ifSo[i].name == ifNot[i].name) continue;
      values_[i] = {freshName(), (before[left].bits < before[right].bits ? ifSo : ifNot)[i].bits};
      out_.llvm += fmt::format("  {0} = phi i64 [{1}, %then{3}], [{2}, %else{3}]\n", values_[i].name, ifSo[i].name,
                               ifNot[i].name, number);
    }
  }

  Random random_{1};
  Workload out_;
  Values values_;
  uint32_t nextName_ = 0;
};

}  // namespace

Workload makeWorkload(uint32_t operations) { return Writer().write(operations); }

}  // namespace spillway::bench
