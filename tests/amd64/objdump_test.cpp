// Not every machine that runs these tests has AVX-512, so a second decoder reads each of its forms.

#include <cctype>
#include <cstdio>
#include <fstream>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "core/amd64/encoder.h"
#include "tests/amd64/operand_samples.h"

namespace spillway::amd64 {
namespace {

constexpr size_t kSamplesPerForm = 24;

/// No comparison has this number, so objdump does not fold it into the mnemonic.
constexpr int64_t kImmediate = 0x9b;

Operand sampleOf(ShapeSet shapes, size_t number) {
  const std::vector<Operand>& samples = samplesOf(shapes);
  const Operand& sample = samples[number % samples.size()];
  if (sample.is == Operand::Is::Immediate) return imm(kImmediate);
  // objdump has its own ways to write the addresses that have no base.
  return sample.isMemory() && sample.address.base >= Reg::Rip ? sampleOf(shapes, number + 1) : sample;
}

Instruction sampleOf(const Form& form, size_t number) {
  Instruction instruction = {form.mnemonic};
  for (size_t i = 0; i < kMaxOperands; ++i)
    instruction.operands[i] = sampleOf(form.accepts[i], number * (5 + 2 * i) + i);
  if (form.isMaskable && number % 8 != 0) {
    instruction.mask = maskRegister(number % 8);
    instruction.zeroes = number % 3 == 0;
  }
  return instruction;
}

std::string textOf(const Address& address) {
  std::string text(nameOf(address.base));
  if (address.index != Reg::None) text += fmt::format("+{}*{}", nameOf(address.index), address.scale);
  if (address.displacement != 0 || numberOf(address.base) % 8 == 5) text += fmt::format("{:+#x}", address.displacement);
  return text;
}

std::string textOf(const Operand& operand) {
  static constexpr std::array kSizes = {"BYTE", "WORD", "DWORD", "QWORD", "XMMWORD", "YMMWORD", "ZMMWORD"};
  if (operand.isMemory())
    return fmt::format("{} PTR [{}]", kSizes[std::countr_zero(operand.size)], textOf(operand.address));
  if (!operand.isRegister()) return fmt::format("{:#x}", operand.value);
  const std::string name(nameOf(operand.reg, operand.size));
  if (classOf(operand.reg) != RegisterClass::General || operand.size == 8) return name;
  return operand.reg < Reg::R8 ? "e" + name.substr(1) : name + "d";
}

std::string textOf(const Instruction& instruction) {
  std::string text = fmt::format("{} {}", nameOf(instruction.mnemonic), textOf(instruction.operands[0]));
  text[0] = static_cast<char>(std::tolower(text[0]));
  if (instruction.mask != Reg::None)
    text += fmt::format("{{{}}}{}", nameOf(instruction.mask), instruction.zeroes ? "{z}" : "");
  for (const Operand& operand : std::span(instruction.operands).subspan(1)) {
    if (operand.is != Operand::Is::Absent) text += "," + textOf(operand);
  }
  return text;
}

/// From "  1f:\t{evex} kmovw  k1,eax\n" to "kmovw k1,eax".
std::string instructionIn(std::string line) {
  line.erase(0, line.find('\t') + 1);
  if (line.starts_with("{evex} ")) line.erase(0, line.find(' ') + 1);
  while (line.find("  ") != std::string::npos) line.erase(line.find("  "), 1);
  return line.substr(0, line.find_last_not_of(" \n") + 1);
}

std::vector<std::string> disassemble(const std::string& code) {
  const std::string path = fmt::format("{}spillway-evex-{}.bin", testing::TempDir(), getpid());
  std::ofstream(path, std::ios::binary) << code;
  const std::string command = fmt::format("objdump -D -b binary -m i386:x86-64 -M intel --no-show-raw-insn '{}'", path);
  std::vector<std::string> instructions;
  if (FILE* output = popen(command.c_str(), "r")) {
    for (std::array<char, 256> line{}; std::fgets(line.data(), line.size(), output) != nullptr;) {
      if (std::string_view(line.data()).find(":\t") != std::string_view::npos)
        instructions.push_back(instructionIn(line.data()));
    }
    pclose(output);
  }
  std::remove(path.c_str());
  return instructions;
}

TEST(Objdump, ReadsEveryAvx512FormAsItWasMeant) {
  std::string code;
  std::vector<std::string> meant;
  for (const Form& form : allForms()) {
    for (size_t i = 0; levelOf(form) == Cpu::V4 && i < kSamplesPerForm; ++i) {
      const Instruction instruction = sampleOf(form, i);
      const Encoding encoding = encode(form, instruction);
      code.append(encoding.bytes().begin(), encoding.bytes().end());
      meant.push_back(textOf(instruction));
    }
  }
  const std::vector<std::string> read = disassemble(code);
  if (read.empty()) GTEST_SKIP() << "there is no GNU objdump that reads x86-64";
  for (size_t i = 0; i < std::min(read.size(), meant.size()); ++i) ASSERT_EQ(read[i], meant[i]);
  EXPECT_EQ(read.size(), meant.size());
}

}  // namespace
}  // namespace spillway::amd64
