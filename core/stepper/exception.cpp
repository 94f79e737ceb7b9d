#include "core/stepper/exception.h"

#include <array>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "core/decode/decoded.h"
#include "core/decode/listing.h"
#include "core/stepper/flags.h"
#include "core/stepper/refusals.h"

namespace spillway::stepper {
namespace {

std::optional<decode::Decoded> instructionOf(const Mishap& mishap, const guest::Image& image) {
  if (!image.code().contains(mishap.instruction)) return std::nullopt;
  return decode::decodeFirst(
      std::span(image.bytes).subspan(static_cast<size_t>(mishap.instruction - image.layout.code)));
}

std::string_view firstNameAmong(uint64_t flags) {
  for (const auto& [flag, name] : kNamedFlags) {
    if ((flags & flag) != 0) return name;
  }
  return "a flag";
}

std::string describe(const Mishap& mishap, const guest::Image& image) {
  const uint64_t address = mishap.address.value_or(0);
  switch (mishap.exception) {
    case Exception::StrayRead:
      return fmt::format("a stray read of {:#x}, {}", address, image.whyUnreachable(address));
    case Exception::StrayWrite:
      return fmt::format("a stray write to {:#x}, {}", address, image.whyUnreachable(address));
    case Exception::Misaligned:
      return fmt::format("the address {:#x} is not aligned", address);
    case Exception::Division:
      return "a division by zero, or one that overflows";
    case Exception::InvalidInstruction:
    case Exception::SystemCall:
    case Exception::UnknownInstruction:
      return whyRefused(mishap.exception, instructionOf(mishap, image));
    case Exception::UnmaskedFloat:
      return "a floating-point exception, which the program has unmasked";
    case Exception::UndefinedFlag:
      return fmt::format("it tests {}, which an earlier instruction left undefined", firstNameAmong(address));
    case Exception::UndefinedResult:
      return "its result is undefined for these operands, and differs between CPUs";
    case Exception::NotCode:
    case Exception::None:
      break;
  }
  if (!mishap.address) return "it went where there is no code";
  return fmt::format("it went to {:#x}, but there is no code there", address);
}

Trap trapFor(Exception exception) {
  if (exception == Exception::Division) return Trap::DivZero;
  const bool isAccess =
      exception == Exception::StrayRead || exception == Exception::StrayWrite || exception == Exception::Misaligned;
  return isAccess ? Trap::BadAccess : Trap::BadInstruction;
}

std::string placeOf(uint64_t address, const guest::Image& image) {
  const auto offset = static_cast<uint32_t>(address - image.layout.code);
  const auto instruction =
      image.code().contains(address) ? decode::instructionAt(image.bytes, offset, decode::Syntax::Intel) : std::nullopt;
  return instruction ? fmt::format("{:#x} ({})", address, instruction->text) : fmt::format("{:#x}", address);
}

}  // namespace

Outcome outcomeOf(const Mishap& mishap, const guest::Image& image, std::string_view engine) {
  const bool isStray = mishap.exception == Exception::StrayRead || mishap.exception == Exception::StrayWrite;
  if (isStray && image.guardPage().contains(mishap.address.value_or(0)))
    return Outcome::trapped(Trap::StackOverflow, mishap.instruction);

  Outcome outcome = Outcome::trapped(trapFor(mishap.exception), mishap.instruction);
  outcome.message = describe(mishap, image);
  if (!image.metadata.mayMisbehave) {
    outcome.status = Status::Fault;
    outcome.message = fmt::format("{} stopped at {}: {}", engine, placeOf(mishap.instruction, image), outcome.message);
  } else if (outcome.trap == Trap::BadInstruction && mishap.exception != Exception::NotCode) {
    // The listing need not have this instruction, which may start in the middle of one of its own.
    outcome.message = fmt::format("at {}, {}", placeOf(mishap.instruction, image), outcome.message);
  }
  return outcome;
}

Exception exceptionForRefused(std::span<const uint8_t> bytes) {
  static constexpr std::array kSystemCalls = {ZYDIS_MNEMONIC_SYSCALL, ZYDIS_MNEMONIC_SYSENTER};
  static constexpr std::array kForbidden = {ZYDIS_MNEMONIC_UD0, ZYDIS_MNEMONIC_UD1,  ZYDIS_MNEMONIC_UD2,
                                            ZYDIS_MNEMONIC_INT, ZYDIS_MNEMONIC_INT1, ZYDIS_MNEMONIC_INT3,
                                            ZYDIS_MNEMONIC_CLI, ZYDIS_MNEMONIC_STI};
  const std::optional<decode::Decoded> decoded = decode::decodeFirst(bytes);
  if (!decoded || decoded->isAmong(kForbidden)) return Exception::InvalidInstruction;
  if (decoded->isAmong(kSystemCalls)) return Exception::SystemCall;
  const ZydisInstructionCategory category = decoded->info.meta.category;
  const bool isForSystem = decoded->has(ZYDIS_ATTRIB_IS_PRIVILEGED) || category == ZYDIS_CATEGORY_IO ||
                           category == ZYDIS_CATEGORY_IOSTRINGOP;
  return isForSystem ? Exception::InvalidInstruction : Exception::UnknownInstruction;
}

}  // namespace spillway::stepper
