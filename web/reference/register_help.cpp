#include <algorithm>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/decode/decoded.h"
#include "web/reference/help.h"

namespace spillway::web {
namespace {

/// A register, or a part of one.
struct Named {
  Reg reg;
  unsigned bits;
  bool isHighByte = false;
};

Reg wholeOf(ZydisRegister part) {
  const ZydisRegisterClass group = ZydisRegisterGetClass(part);
  if (group == ZYDIS_REGCLASS_MASK) return maskRegister(ZydisRegisterGetId(part));
  const ZydisRegister whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, part);
  if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_GPR64) return generalRegister(ZydisRegisterGetId(whole));
  if (ZydisRegisterGetClass(whole) == ZYDIS_REGCLASS_ZMM) return vectorRegister(ZydisRegisterGetId(whole));
  return part == ZYDIS_REGISTER_RIP ? Reg::Rip : Reg::None;
}

std::optional<Named> registerNamed(std::string_view name) {
  for (int number = ZYDIS_REGISTER_NONE + 1; number <= ZYDIS_REGISTER_MAX_VALUE; ++number) {
    const auto part = static_cast<ZydisRegister>(number);
    if (decode::nameOf(part) != name || wholeOf(part) == Reg::None) continue;
    return Named{wholeOf(part), ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, part),
                 part >= ZYDIS_REGISTER_AH && part <= ZYDIS_REGISTER_BH};
  }
  return std::nullopt;
}

std::string whatItIs(const Named& named) {
  if (classOf(named.reg) == RegisterClass::Mask) return "a mask register, with a bit for each lane";
  if (classOf(named.reg) == RegisterClass::Vector)
    return fmt::format("{} bytes of vector register {}", named.bits / 8, numberOf(named.reg));
  if (named.isHighByte) return fmt::format("bits 8 to 15 of {}", nameOf(named.reg));
  return named.bits == 64 ? "a general register" : fmt::format("the low {} bits of {}", named.bits, nameOf(named.reg));
}

std::string_view dutyInAnyCode(Reg reg) {
  if (reg == Reg::Rax) return "Division and the widening multiplications use it.";
  if (reg == Reg::Rdx) return "It has the high half in division and in the widening multiplications.";
  if (reg == Reg::Rcx) return "Without BMI2, a variable shift has its count in cl. It also counts for rep and loop.";
  if (reg == Reg::K0) return "As a mask, its number means that there is none.";
  return reg >= Reg::Xmm16 && reg <= Reg::Xmm31 ? "Only EVEX can name it." : "";
}

std::string_view dutyInOurCode(Reg reg, const Options& options) {
  if (reg == Reg::Rbp && options.framePointer) return "It is the frame pointer: slots are addressed from it.";
  if (reg == Reg::Rbp)
    return "It is free for values, but points into the frame under frame_pointer=on and where rsp is realigned.";
  if (reg == kThreadRegister) return "Here it always points at the runtime's data for this thread, and holds no value.";
  if (reg == Reg::K0) return "So it is given no value.";
  return reg >= Reg::Xmm16 && reg <= Reg::Xmm31 ? "So it needs cpu=v4." : "";
}

/// Which vectors travel in a register that has an argument or a result.
std::string_view vectorsIn(Reg reg, Abi abi) {
  const bool isVector = classOf(reg) == RegisterClass::Vector;
  if (abi == Abi::SystemV) {
    return isVector ? " A vector of 8 bytes or more counts as a float." : " A vector of 4 bytes counts as an integer.";
  }
  if (isVector) return reg == Reg::Xmm0 ? " It also returns a vector of 16 bytes, but passes none." : "";
  return reg == Reg::Rax ? " It also returns a vector of up to 8 bytes, or the address of one of 32 or more."
                         : " A vector of up to 8 bytes counts as an integer, and a larger one goes by its address.";
}

std::string roleUnder(Abi abi, Reg reg) {
  const amd64::Convention& convention = amd64::conventionOf(abi);
  const bool isVector = classOf(reg) == RegisterClass::Vector;
  const std::string_view type = isVector ? "float" : "integer or reference";
  const std::span<const Reg> arguments = isVector ? convention.vectorArguments : convention.generalArguments;
  std::string text = abi == Abi::Win64 ? "Win64: " : "System V: ";
  const auto place = std::find(arguments.begin(), arguments.end(), reg);
  const bool hasResult = reg == amd64::resultRegister(isVector ? Kind::Double : Kind::Qword);
  if (place != arguments.end()) {
    const auto number = place - arguments.begin() + 1;
    text += convention.countsByPosition
                ? fmt::format("argument {}, if that is {} {}; ", number, isVector ? "a" : "an", type)
                : fmt::format("{} argument {}; ", type, number);
  }
  if (hasResult) text += fmt::format("the {} result; ", type);
  const std::string_view vectors = hasResult || place != arguments.end() ? vectorsIn(reg, abi) : "";
  if (!convention.calleeSaved.contains(reg))
    return fmt::format("{}caller-saved, so a call may overwrite it.{}", text, vectors);
  return text + (isVector ? "callee-saved, but a call preserves only its low 16 bytes."
                          : "callee-saved, so a call preserves it.");
}

/// `ours` is null for foreign code.
std::string textFor(const Named& named, const Options* ours) {
  const Abi first = ours != nullptr ? ours->abi : Abi::SystemV;
  std::vector<std::string> lines;
  if (named.reg == Reg::Rsp) {
    lines = {"The stack pointer. The stack grows down, and is aligned to 16 bytes at each call."};
  } else {
    lines = {roleUnder(first, named.reg), roleUnder(first == Abi::Win64 ? Abi::SystemV : Abi::Win64, named.reg)};
  }
  lines.emplace_back(dutyInAnyCode(named.reg));
  if (ours != nullptr) lines.emplace_back(dutyInOurCode(named.reg, *ours));
  if (named.bits == 32) lines.emplace_back("Writing it zeroes the upper 32 bits.");
  if (named.bits < 32) lines.push_back(fmt::format("Writing it keeps the rest of {}.", nameOf(named.reg)));
  if (named.isHighByte) lines.emplace_back("No instruction with a REX prefix can name it.");
  std::erase(lines, "");
  return fmt::format("{}", fmt::join(lines, "\n"));
}

std::optional<Help> helpOnRegisterIn(std::string_view name, const Options* ours) {
  const std::optional<Named> named = registerNamed(name);
  if (name == "fs") {
    return Help{"fs: the thread's segment",
                "An address with it is an offset into the thread's own data. At 0x28 is the stack protector's canary."};
  }
  if (!named) return std::nullopt;
  if (named->reg == Reg::Rip) {
    return Help{"rip: the instruction pointer",
                "In an address, it stands for the start of the next instruction. So code finds its constants wherever "
                "it is loaded."};
  }
  return Help{fmt::format("{}: {}", name, whatItIs(*named)), textFor(*named, ours)};
}

}  // namespace

std::optional<Help> helpOnRegister(std::string_view name, const Options& options) {
  return helpOnRegisterIn(name, &options);
}

std::optional<Help> helpOnForeignRegister(std::string_view name) { return helpOnRegisterIn(name, nullptr); }

}  // namespace spillway::web
