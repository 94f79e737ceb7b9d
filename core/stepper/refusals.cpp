#include "core/stepper/refusals.h"

#include <algorithm>
#include <string_view>

#include <fmt/format.h>

namespace spillway::stepper {
namespace {

bool usesRegisterOf(ZydisRegisterClass group, const decode::Decoded& decoded) {
  const auto operands = decoded.allOperands();
  return std::any_of(operands.begin(), operands.end(), [&](const ZydisDecodedOperand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && ZydisRegisterGetClass(operand.reg.value) == group;
  });
}

/// What follows the mnemonic, where there is more to say than that the stepper lacks it.
std::string_view natureOfUnknown(const decode::Decoded& decoded) {
  switch (decoded.info.mnemonic) {
    case ZYDIS_MNEMONIC_CPUID:
    case ZYDIS_MNEMONIC_XGETBV:
    case ZYDIS_MNEMONIC_RDPID:
      return "describes a real processor";
    case ZYDIS_MNEMONIC_RDTSC:
    case ZYDIS_MNEMONIC_RDTSCP:
    case ZYDIS_MNEMONIC_RDRAND:
    case ZYDIS_MNEMONIC_RDSEED:
      return "gives another answer each time, so no run could be replayed";
    case ZYDIS_MNEMONIC_LDMXCSR:
    case ZYDIS_MNEMONIC_VLDMXCSR:
    case ZYDIS_MNEMONIC_STMXCSR:
    case ZYDIS_MNEMONIC_VSTMXCSR:
      return "needs MXCSR, but here floats always round to nearest and raise nothing";
    case ZYDIS_MNEMONIC_POPF:
    case ZYDIS_MNEMONIC_POPFQ:
      return "would set TF or AC here, which make later instructions trap";
    default:
      break;
  }
  if (decoded.info.meta.isa_ext == ZYDIS_ISA_EXT_X87 || usesRegisterOf(ZYDIS_REGCLASS_X87, decoded))
    return "is an x87 instruction, as for long double (float and double use SSE, such as addsd)";
  if (decoded.info.meta.isa_ext == ZYDIS_ISA_EXT_MMX || usesRegisterOf(ZYDIS_REGCLASS_MMX, decoded))
    return "is an MMX instruction (SSE2 does the same in the xmm registers)";
  if (decoded.info.meta.branch_type == ZYDIS_BRANCH_TYPE_FAR || usesRegisterOf(ZYDIS_REGCLASS_SEGMENT, decoded))
    return "uses a segment register, which 64-bit programs leave to the system";
  if (decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX) return "is AVX-512, and beyond x86-64-v3";
  return "";
}

std::string whyUnknown(const decode::Decoded& decoded) {
  const std::string_view nature = natureOfUnknown(decoded);
  const std::string start = nature.empty() ? "" : fmt::format("{} {}: ", decoded.mnemonic(), nature);
  return start + "the stepper does not know this instruction, though a CPU may";
}

bool isSystemCallOf32Bits(const decode::Decoded& decoded) {
  constexpr uint64_t kLinuxVector = 0x80;
  const bool isInterrupt =
      decoded.info.mnemonic == ZYDIS_MNEMONIC_INT && decoded.operands()[0].imm.value.u == kLinuxVector;
  return isInterrupt || decoded.info.mnemonic == ZYDIS_MNEMONIC_SYSENTER;
}

std::string_view natureOfForbidden(const decode::Decoded& decoded) {
  const ZydisMnemonic mnemonic = decoded.info.mnemonic;
  if (mnemonic == ZYDIS_MNEMONIC_UD2) return "is there to crash, where the code was never meant to arrive";
  if (mnemonic == ZYDIS_MNEMONIC_INT3) return "is a debugger's breakpoint, and also fills the gaps between functions";
  if (mnemonic == ZYDIS_MNEMONIC_HLT) return "is for the operating system; a program ends by returning or by exit";
  return decoded.has(ZYDIS_ATTRIB_IS_PRIVILEGED) ? "is for the operating system" : "";
}

}  // namespace

std::string whyRefused(Exception exception, const std::optional<decode::Decoded>& decoded) {
  if (decoded && isSystemCallOf32Bits(*decoded)) {
    return "a system call of 32-bit Linux. 64-bit code uses syscall, with other numbers in rax (read is 0, write 1 and "
           "exit 60) and the arguments in rdi, rsi and rdx";
  }
  if (exception == Exception::SystemCall) return "a system call, which the sandbox refuses";
  if (decoded && exception == Exception::UnknownInstruction) return whyUnknown(*decoded);
  const std::string_view nature = decoded ? natureOfForbidden(*decoded) : "";
  const std::string more = nature.empty() ? "" : fmt::format(": {} {}", decoded->mnemonic(), nature);
  return "no program may execute these bytes" + more;
}

}  // namespace spillway::stepper
