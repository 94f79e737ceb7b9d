// Our code and gcc's call each other, with every type of vector in registers and in memory.
//
// Each case is a chain of three functions: `caller`, `relay` and `callee`. The relay doubles each argument and the
// result, and the callee prints all that it gets. The interpreter runs our own relay, and for the other engines gcc's
// code takes its place in the image.

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/stepper/machine.h"
#include "shell/hardware/hardware.h"
#include "tests/hardware/gcc_relays.h"
#include "tests/support/compile.h"

namespace spillway::hardware::gcc_calls {
namespace {

struct Case {
  std::vector<Type> parameters;  // the last is also the result's
  bool deoptimises = false;      // both of our functions do, so it is the runtime that faces gcc's code
};

std::vector<Case> casesFor(Cpu level, int mixedCount, Random& random) {
  std::vector<Type> all;
  std::vector<Case> cases;
  for (const Type type : kTypesThat<isNumeric>) {
    if (levelOf(type) <= level) all.push_back(type);
    if (levelOf(type) != level || !isVectorOrMask(type)) continue;
    // Enough to use up the registers, with a word between them on the stack.
    std::vector<Type> parameters(8, type);
    parameters.insert(parameters.end(), {Type::F64, type, Type::I32, type});
    cases.push_back({parameters, false});
    cases.push_back({parameters, true});
  }
  for (int i = 0; i < mixedCount; ++i) {
    Case& mixed = cases.emplace_back(Case{.deoptimises = i % 2 == 1});
    for (uint32_t left = random.between(4, 24); left > 0; --left) mixed.parameters.push_back(random.pick(all));
  }
  return cases;
}

/// "a0", "a1" and so on, each as `write` gives it.
template <class Write>
std::string listOf(const Case& each, Write write) {
  std::vector<std::string> items;
  for (size_t i = 0; i < each.parameters.size(); ++i) items.push_back(write(fmt::format("a{}", i), each.parameters[i]));
  return fmt::format("{}", fmt::join(items, ", "));
}

// Small numbers, so that no float is a NaN.
std::string literalOf(Type type, Random& random) {
  std::vector<uint32_t> lanes;
  for (unsigned i = 0; i < laneCountOf(type); ++i) lanes.push_back(random.between(1, 30));
  return isVector(type) ? fmt::format("[{}]", fmt::join(lanes, ", ")) : std::to_string(lanes[0]);
}

std::string changeInSir(const std::string& name, Type type) {
  return isMask(type) ? fmt::format("{0} = not {0}\n", name) : fmt::format("{0} = add {0}, {0}\n", name);
}

std::string printInSir(const std::string& name, Type type) {
  if (!isWide(type))
    return fmt::format("{0}_bits: {1} = bitcast {0}\nprint {0}_bits\n", name, nameOf(integerOfSameSize(type)));
  std::string text = fmt::format("{0}_bits: {1} = bitcast {0}\n", name, nameOf(vectorOf(Type::I64, wordCountOf(type))));
  for (size_t i = 0; i < wordCountOf(type); ++i)
    text += fmt::format("word = extract {}_bits, {}\nprint word\n", name, i);
  return text;
}

// The caller's array shifts its rsp by another multiple of 16 in each case.
std::string caseInSir(const Case& each, size_t number, Random& random) {
  std::string changes;
  std::string prints;
  for (size_t i = 0; i < each.parameters.size(); ++i) {
    changes += changeInSir(fmt::format("a{}", i), each.parameters[i]);
    prints += printInSir(fmt::format("a{}", i), each.parameters[i]);
  }
  return fmt::format(
      "func caller{n}() -> {result} {{\nshift = slot i64[{shift}]\n{deopt}r = call relay{n}({literals})\nret r\n}}\n"
      "func relay{n}({parameters}) -> {result} {{\n{changes}r = call callee{n}({names})\n{change}ret r\n}}\n"
      "func callee{n}({parameters}) -> {result} {{\n{deopt}{prints}ret a{last}\n}}\n"
      "test caller{n}()\ntest relay{n}({literals})\n",
      fmt::arg("n", number), fmt::arg("result", nameOf(each.parameters.back())), fmt::arg("shift", number / 2 % 4 * 2),
      fmt::arg("deopt", each.deoptimises ? "deopt\n" : ""), fmt::arg("changes", changes), fmt::arg("prints", prints),
      fmt::arg("change", changeInSir("r", each.parameters.back())), fmt::arg("last", each.parameters.size() - 1),
      fmt::arg("literals", listOf(each, [&](const std::string&, Type type) { return literalOf(type, random); })),
      fmt::arg("names", listOf(each, [](const std::string& name, Type) { return name; })),
      fmt::arg("parameters", listOf(each, [](const std::string& name, Type type) {
                 return fmt::format("{}: {}", name, nameOf(type));
               })));
}

std::string relayInC(const Case& each, size_t number, const Compilation& compilation) {
  const auto change = [](const std::string& name, Type type) {
    return isMask(type) ? '~' + name : name + " + " + name;
  };
  return fmt::format(
      "__attribute__(({abi}, aligned({room}))) {result} relay{n}({parameters}) {{\n"
      "  {result} r = ((__typeof__(&relay{n})){callee:#x})({arguments});\n  return {change};\n}}\n",
      fmt::arg("abi", compilation.options().abi == Abi::Win64 ? "ms_abi" : "sysv_abi"), fmt::arg("room", kRoomForRelay),
      fmt::arg("n", number), fmt::arg("result", nameOf(each.parameters.back())),
      fmt::arg("callee", compilation.addressOf(idAt<FunctionId>(3 * number + 2))),
      fmt::arg("arguments", listOf(each, change)), fmt::arg("change", change("r", each.parameters.back())),
      fmt::arg("parameters", listOf(each, [](const std::string& name, Type type) {
                 return fmt::format("{} {}", nameOf(type), name);
               })));
}

class GccCalls : public testing::TestWithParam<std::tuple<Abi, Cpu, Engine>> {
 protected:
  Outcome run(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch) {
    constexpr double kAmpleSeconds = 300;
    if (std::get<Engine>(GetParam()) == Engine::Native) return runner_.run(image, launch, kAmpleSeconds);
    stepper::Machine machine(image, launch);
    machine.run(UINT64_MAX);
    return *machine.outcome();
  }

 private:
  Runner runner_;
};

TEST_P(GccCalls, PassAndReturnEveryTypeBothWays) {
  const auto [abi, level, engine] = GetParam();
  if (const auto reason = whyUnavailable(level); reason && engine == Engine::Native) GTEST_SKIP() << *reason;
  Random random(GTEST_FLAG_GET(random_seed) + static_cast<int>(engine));
  const std::vector<Case> cases = casesFor(level, engine == Engine::Native ? 8 : 0, random);

  std::string sir =
      fmt::format("options abi={} cpu=v{}\n", abi == Abi::Win64 ? "win64" : "sysv", 2 + static_cast<int>(level));
  for (size_t i = 0; i < cases.size(); ++i) sir += caseInSir(cases[i], i, random);
  const auto compilation = testing_support::compile(sir);
  ASSERT_TRUE(compilation->ok());

  std::string c = typesInC();
  for (size_t i = 0; i < cases.size(); ++i) c += relayInC(cases[i], i, *compilation);
  const std::string code = compiledByGcc(c, level);
  ASSERT_EQ(code.size() / kRoomForRelay + 1, cases.size());
  const auto image = withGccsRelays(*compilation, code, cases.size());

  for (const claims::Test& test : compilation->claims().tests) {
    const Call call = test.call;
    const Outcome expected = testing_support::runToEnd(Engine::Interpreter, compilation, call);
    const Outcome outcome = run(image, launchOf(*compilation, call));
    if (outcome.message.ends_with("it does not know this instruction")) GTEST_SKIP() << outcome.message;
    SCOPED_TRACE(describe(*compilation, call));
    ASSERT_EQ(describe(*compilation, call, outcome), describe(*compilation, call, expected));
    ASSERT_EQ(outcome.output, expected.output);
  }
}

std::string nameOfRun(const testing::TestParamInfo<GccCalls::ParamType>& run) {
  return fmt::format("{}_v{}", std::get<Abi>(run.param) == Abi::Win64 ? "win64" : "sysv",
                     2 + static_cast<int>(std::get<Cpu>(run.param)));
}

INSTANTIATE_TEST_SUITE_P(OnTheCpu, GccCalls,
                         testing::Combine(testing::Values(Abi::SystemV, Abi::Win64),
                                          testing::Values(Cpu::V2, Cpu::V3, Cpu::V4), testing::Values(Engine::Native)),
                         nameOfRun);

// Many CPUs lack AVX-512. The stepper knows only the instructions that we emit, but gcc needs no others for cases of
// one such type.
INSTANTIATE_TEST_SUITE_P(OnTheStepper, GccCalls,
                         testing::Combine(testing::Values(Abi::SystemV, Abi::Win64), testing::Values(Cpu::V4),
                                          testing::Values(Engine::Stepper)),
                         nameOfRun);

}  // namespace
}  // namespace spillway::hardware::gcc_calls
