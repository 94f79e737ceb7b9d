#include "shell/fuzz/random_library.h"

#include <array>

#include <fmt/format.h>

namespace spillway::fuzz {
namespace {

struct Conversion {
  const char* specifier;
  Type type;
};

/// A format and its arguments, which at times are too many for the registers.
std::string formatAndArguments(RandomCode& code) {
  static constexpr Conversion kConversions[] = {{"%d", Type::I32},   {"%x", Type::I32}, {"%ld", Type::I64},
                                                {"%.3g", Type::F64}, {"%a", Type::F64}, {"%s", Type::Ptr}};
  std::string format;
  std::string arguments;
  for (uint32_t left = code.random().below(code.random().oneIn(4) ? 20 : 4); left > 0; --left) {
    const auto [specifier, type] = code.random().pick(kConversions);
    format += fmt::format("{} ", specifier);
    arguments += ", " + (type == Type::Ptr ? "\"text\"" : code.exactValue(type));
  }
  return fmt::format("\"{}\\n\"{}", format, arguments);
}

void addMathCall(RandomCode& code) {
  const char* name = code.random().pick(std::array{"sqrt", "fabs", "floor", "sin", "exp"});
  const bool isSingle = code.random().oneIn(3);
  const Type type = isSingle ? Type::F32 : Type::F64;
  const std::string argument = code.operand(type);
  code.line(fmt::format("{} = call {}{}({})", code.variable(type), name, isSingle ? "f" : "", argument));
}

// Only the sign of a comparison's result is defined.
void addComparisonOfBytes(RandomCode& code, RandomMemory& memory) {
  const std::array arguments = {memory.pointer(), memory.pointer(), memory.numberUpTo(RandomMemory::kReach, Type::I64)};
  const std::string order = code.nested(Type::I32, fmt::format("call memcmp({})", fmt::join(arguments, ", ")));
  code.line(fmt::format("{} = gt {}, 0", code.variable(Type::I32), order));
}

}  // namespace

// With objects, the library is below a frame that collects, or that deoptimises.
std::string libraryHelpers(bool hasObjects) {
  return fmt::format(R"(func order(p: ptr, q: ptr) -> i32 {{
  a: i32 = read p
  b: i32 = read q
{}  ret (sub (gt a, b), (lt a, b))
}}

)",
                     hasObjects ? "  litter = new i8[9]\n  guard (and a, 3), seldom\nseldom:\n" : "");
}

void addLibraryCall(RandomCode& code, RandomMemory& memory) {
  constexpr uint32_t kReach = RandomMemory::kReach;
  const auto call = [&](const char* name, std::initializer_list<std::string> arguments) {
    code.line(fmt::format("call {}({})", name, fmt::join(arguments, ", ")));
  };
  switch (code.random().below(8)) {
    case 0:
      return call("printf", {formatAndArguments(code)});
    case 1:
      return call("snprintf", {memory.pointer(), memory.numberUpTo(kReach, Type::I64), formatAndArguments(code)});
    case 2:
      return call("memmove", {memory.pointer(), memory.pointer(), memory.numberUpTo(kReach, Type::I64)});
    case 3:
      return call("memset", {memory.pointer(), code.operand(Type::I32), memory.numberUpTo(kReach, Type::I64)});
    case 4:
      return call("qsort",
                  {memory.pointer(), memory.numberUpTo(5, Type::I64), "4", code.nested(Type::Ptr, "addr order")});
    case 5:
      return addComparisonOfBytes(code, memory);
    case 6:
      return code.line(fmt::format("{} = call rand()", code.variable(Type::I32)));
    default:
      return addMathCall(code);
  }
}

}  // namespace spillway::fuzz
