// Our code and gcc's call each other with random prototypes: structs and unions by value, and variadic arguments.
//
// gcc's assembly is a second file of the program, and the stepper checks the convention.
//
// In each case `caller` calls gcc's `relay`, which calls `callee` with junk in r15. The relay adds 1 to the first byte
// of each field, of the arguments and then of the result. The callee prints what it gets and returns its first
// argument.

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/base/random.h"
#include "core/engines/violations.h"
#include "shell/hardware/hardware.h"
#include "tests/hardware/gcc_relays.h"
#include "tests/support/compile.h"

namespace spillway::hardware::gcc_aggregates {
namespace {

struct Field {
  Type type;
  uint32_t count;
  uint32_t offset;

  uint32_t size() const { return count * sizeOf(type); }
};

struct Argument {
  enum class Is { Scalar, Struct, Packed, Union };

  Is is = Is::Scalar;
  std::string name;  // of its data, and with `_t` of its type
  std::vector<Field> fields;
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;

  bool isScalar() const { return is == Is::Scalar; }
  std::string type() const { return isScalar() ? std::string(nameOf(fields[0].type)) : name + "_t"; }
};

Type randomFieldType(Random& random, Cpu level) {
  using enum Type;
  constexpr Type kScalars[] = {I8, I8, I16, I32, I64, F32, F32, F32, F64, F64};
  constexpr Type kVectors[] = {I8x4, I16x4, I32x4, F32x4, F64x4};
  const Type type = random.oneIn(7) ? random.pick(kVectors) : random.pick(kScalars);
  return levelOf(type) <= level ? type : F64;
}

Argument randomArgument(std::string name, Random& random, Cpu level, bool isPromoted) {
  using Is = Argument::Is;
  constexpr Is kKinds[] = {Is::Scalar, Is::Scalar, Is::Struct, Is::Struct, Is::Struct, Is::Packed, Is::Union};
  constexpr Type kPromoted[] = {Type::I32, Type::I64, Type::F64, Type::F64};
  Argument made = {random.pick(kKinds), std::move(name)};
  uint32_t end = 0;
  for (uint32_t left = made.isScalar() ? 1 : random.between(1, 3); left > 0; --left) {
    // gcc 12 crashes on `va_arg` for a union that has a vector of 32 bytes.
    const Type type = made.isScalar() ? (isPromoted ? random.pick(kPromoted) : random.pick(kTypesThat<isScalar>))
                                      : randomFieldType(random, made.is == Is::Union ? Cpu::V2 : level);
    const uint32_t alignment = made.is == Is::Packed ? 1 : sizeOf(type);
    const bool isArray = !made.isScalar() && isScalar(type) && random.oneIn(4);
    made.fields.push_back(
        {type, isArray ? random.between(2, 5) : 1, made.is == Is::Union ? 0 : roundUp(end, alignment)});
    made.alignment = std::max(made.alignment, alignment);
    end = std::max(end, made.fields.back().offset + made.fields.back().size());
  }
  if (made.is == Is::Struct && random.oneIn(10)) made.alignment = std::max(made.alignment, 16U);
  made.bytes.resize(roundUp(end, made.alignment));
  for (uint8_t& byte : made.bytes) byte = static_cast<uint8_t>(random.between(1, 100));
  return made;
}

/// The offsets of the bytes that are not padding.
std::vector<uint32_t> bytesInFields(const Argument& argument) {
  std::vector<uint32_t> offsets;
  for (const Field& field : argument.fields) {
    for (uint32_t i = 0; i < field.size(); ++i) offsets.push_back(field.offset + i);
  }
  return offsets;
}

class Case {
 public:
  Case(size_t number, Random& random, const Options& options)
      : number_(number), isWin64_(options.abi == Abi::Win64), isTail_(random.oneIn(3)), deoptimises_(random.oneIn(3)) {
    isVariadic_ = random.oneIn(2);
    for (uint32_t count = random.between(1, 12); arguments_.size() < count;)
      arguments_.push_back(
          randomArgument(fmt::format("v{}_{}", number, arguments_.size()), random, options.cpu, isVariadic_));
    fixedCount_ = isVariadic_ ? random.between(1, static_cast<uint32_t>(arguments_.size())) : arguments_.size();
  }

  std::string inSir() const {
    std::string text;
    for (const Argument& argument : arguments_) text += declarationsInSir(argument);
    const std::string header = fmt::format("({}) -> {}", parameters("{1}: {0}"), result().type());
    const std::string call = fmt::format("relay{}({})", number_, argumentsInSir());
    return text + fmt::format("extern func relay{}{}\n", number_, header) +
           fmt::format("func callee{}{} {{\n{}ret a0\n}}\n", number_, header, bodyOfCallee()) +
           fmt::format("func caller{}() -> {} {{\n{}{}\n}}\n", number_, result().type(), deopt(),
                       isTail_ && !deoptimises_ ? "tail " + call : fmt::format("r = call {}\nret r", call)) +
           fmt::format("func case{0}() {{\nr = call caller{0}()\n{1}}}\n", number_, printInSir("r", result()));
  }

  std::string inC() const {
    std::string text;
    for (const Argument& argument : arguments_) text += typeInC(argument);
    std::string body;
    std::vector<std::string> names;
    if (isVariadic_) body += fmt::format("{0}va_list list; {0}va_start(list, a{1});\n", builtin(), fixedCount_ - 1);
    for (const Argument& argument : arguments_) {
      const std::string& name = names.emplace_back(fmt::format("a{}", names.size()));
      if (names.size() > fixedCount_) body += fmt::format("{} {} = {};\n", argument.type(), name, vaArgInC(argument));
      body += changeInC(name, argument);
    }
    return text + fmt::format(
                      "__attribute__(({abi})) {result} callee{n}({parameters});\n"
                      "__attribute__(({abi})) {result} relay{n}({parameters}) {{\n{body}"
                      "asm volatile(\"mov $1, %%r15d\" ::: \"r15\");\n"
                      "{result} r = callee{n}({names});\n{change}return r;\n}}\n",
                      fmt::arg("abi", isWin64_ ? "ms_abi" : "sysv_abi"), fmt::arg("result", result().type()),
                      fmt::arg("n", number_), fmt::arg("body", body), fmt::arg("parameters", parameters("{0} {1}")),
                      fmt::arg("names", fmt::join(names, ", ")), fmt::arg("change", changeInC("r", result())));
  }

  std::string expectedOutput() const {
    std::string text;
    for (const Argument& argument : arguments_) text += lineAfter(1, argument);
    return text + lineAfter(2, result());
  }

 private:
  const Argument& result() const { return arguments_[0]; }
  std::string_view deopt() const { return deoptimises_ ? "deopt\n" : ""; }
  std::string_view builtin() const { return isWin64_ ? "__builtin_ms_" : "__builtin_"; }

  std::string parameters(std::string_view typeAndName) const {
    std::vector<std::string> items;
    for (size_t i = 0; i < fixedCount_; ++i)
      items.push_back(fmt::format(fmt::runtime(typeAndName), arguments_[i].type(), fmt::format("a{}", i)));
    if (isVariadic_) items.emplace_back("...");
    return fmt::format("{}", fmt::join(items, ", "));
  }

  static std::string declarationsInSir(const Argument& argument) {
    const std::string data =
        fmt::format("const {}: i8[{}] = [{}]\n", argument.name, argument.bytes.size(), fmt::join(argument.bytes, ", "));
    if (argument.isScalar()) return data;
    std::vector<std::string> fields;
    for (const Field& field : argument.fields) {
      fields.push_back(fmt::format("f{}: {}{} @{}", fields.size(), nameOf(field.type),
                                   field.count > 1 ? fmt::format("[{}]", field.count) : "", field.offset));
    }
    return data +
           fmt::format("struct {} {{ {} }} align {}\n", argument.type(), fmt::join(fields, ", "), argument.alignment);
  }

  std::string argumentsInSir() const {
    std::vector<std::string> items;
    for (const Argument& each : arguments_)
      items.push_back(fmt::format("({}: {})", each.type(),
                                  each.isScalar() ? "read (addr " + each.name + ')' : "addr " + each.name));
    return fmt::format("{}", fmt::join(items, ", "));
  }

  std::string bodyOfCallee() const {
    std::string text =
        isVariadic_ ? fmt::format("list = slot i64[3]\n{}va_start (addr list)\n", deopt()) : std::string(deopt());
    for (size_t i = 0; i < arguments_.size(); ++i) {
      const Argument& argument = arguments_[i];
      if (i >= fixedCount_ && argument.isScalar())
        text += fmt::format("a{}: {} = va_arg (addr list)\n", i, argument.type());
      if (i >= fixedCount_ && !argument.isScalar())
        text += fmt::format("a{0} = slot {1}\nva_arg (addr list) into a{0}\n", i, argument.type());
      text += printInSir(fmt::format("a{}", i), argument);
    }
    return text;
  }

  static std::string printInSir(const std::string& name, const Argument& argument) {
    std::string text;
    if (argument.isScalar()) text = fmt::format("{0}_bytes = slot i64\nwrite (addr {0}_bytes), {0}\n", name);
    std::vector<std::string> items;
    for (const uint32_t offset : bytesInFields(argument))
      items.push_back(
          fmt::format("(i8: read (offset (addr {}{}), {}))", name, argument.isScalar() ? "_bytes" : "", offset));
    return text + fmt::format("print {}\n", fmt::join(items, ", "));
  }

  static std::string typeInC(const Argument& argument) {
    if (argument.isScalar()) return "";
    std::vector<std::string> fields;
    for (const Field& field : argument.fields) {
      fields.push_back(fmt::format("{} f{}{};", nameOf(field.type), fields.size(),
                                   field.count > 1 ? fmt::format("[{}]", field.count) : ""));
    }
    return fmt::format("typedef {0} __attribute__(({1})) {{ {2} }} {3};\n_Static_assert(sizeof({3}) == {4}, \"\");\n",
                       argument.is == Argument::Is::Union ? "union" : "struct",
                       argument.is == Argument::Is::Packed ? "packed" : fmt::format("aligned({})", argument.alignment),
                       fmt::join(fields, " "), argument.type(), argument.bytes.size());
  }

  // Outside Windows, gcc 12's `va_arg` forgets that Win64 passes other sizes by address.
  std::string vaArgInC(const Argument& argument) const {
    const size_t size = argument.bytes.size();
    const bool isByAddress = isWin64_ && size != 1 && size != 2 && size != 4 && size != 8;
    return fmt::format("{0}__builtin_va_arg(list, {1}{0})", isByAddress ? "*" : "", argument.type());
  }

  static std::string changeInC(const std::string& name, const Argument& argument) {
    std::string text;
    for (const Field& field : argument.fields)
      text += fmt::format("((unsigned char*)&{})[{}] += 1;\n", name, field.offset);
    return text;
  }

  static std::string lineAfter(uint8_t changes, Argument argument) {
    for (const Field& field : argument.fields) argument.bytes[field.offset] += changes;
    std::vector<int> values;
    for (const uint32_t offset : bytesInFields(argument)) values.push_back(argument.bytes[offset]);
    return fmt::format("{}\n", fmt::join(values, " "));
  }

  size_t number_;
  bool isWin64_;
  bool isTail_;
  bool deoptimises_;  // both of our functions do, so it is the runtime that faces gcc's code
  bool isVariadic_ = false;
  size_t fixedCount_ = 0;
  std::vector<Argument> arguments_;
};

std::string assemblyByGcc(const std::string& text, const Options& options) {
  const testing_support::Scratch scratch;
  scratch.write("relays.c", text);
  const std::string command = fmt::format("cd '{}' && gcc -O{} -march=x86-64-v{} -Wno-psabi -S relays.c",
                                          scratch.path(), options.opt == 0 ? 0 : 2, 2 + static_cast<int>(options.cpu));
  EXPECT_EQ(std::system(command.c_str()), 0) << command;
  return scratch.read("relays.s");
}

class GccAggregates : public testing::TestWithParam<const char*> {};

TEST_P(GccAggregates, TravelBothWays) {
  constexpr size_t kCaseCount = 24;
  std::string sir = fmt::format("options {}\n", GetParam());
  const Options options = testing_support::compile(sir + "func f() {\n}\n")->options();

  Random random(GTEST_FLAG_GET(random_seed) + std::strlen(GetParam()));
  std::vector<Case> cases;
  while (cases.size() < kCaseCount) sir += cases.emplace_back(cases.size(), random, options).inSir();
  std::string c = typesInC();
  for (const Case& each : cases) c += each.inC();
  Sources sources = oneFile(sir);
  sources.add({"relays.s", Language::Gas, assemblyByGcc(c, options)});
  const auto compilation = front::compile(sources, {.verify = true});
  ASSERT_TRUE(compilation->ok()) << compilation->firstError().message;

  for (size_t i = 0; i < cases.size(); ++i) {
    const Call call = *parseCall(*compilation, fmt::format("case{}", i), {});
    for (const Engine engine : {Engine::Stepper, Engine::Native}) {
      if (engine == Engine::Native && whyUnavailable(options.cpu)) continue;
      const Outcome outcome = testing_support::runToEnd(engine, compilation, call);
      SCOPED_TRACE(fmt::format("{}\n{}", nameOf(engine), cases[i].inC()));
      EXPECT_EQ(describe(*compilation, call, outcome), "returned");
      EXPECT_EQ(outcome.output, cases[i].expectedOutput());
      EXPECT_TRUE(outcome.violations.empty()) << describe(*compilation, outcome.violations[0]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(OnStepperAndCpu, GccAggregates,
                         testing::Values("abi=sysv", "abi=win64", "abi=sysv cpu=v2 regs=4 opt=0",
                                         "abi=win64 locals=stack frame_pointer=on"));

}  // namespace
}  // namespace spillway::hardware::gcc_aggregates
