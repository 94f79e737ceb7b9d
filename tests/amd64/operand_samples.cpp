#include "tests/amd64/operand_samples.h"

#include <map>

#include <fmt/format.h>

#include "core/base/check.h"

namespace spillway::amd64 {
namespace {

using Operands = std::vector<Operand>;

Operands registers(Reg first, Reg last, uint8_t size) {
  Operands operands;
  for (const Reg which : RegisterSet::range(first, last)) operands.push_back(reg(which, size));
  return operands;
}

Operands addresses(uint8_t size) {
  Operands operands;
  const auto add = [&](Address address) { operands.push_back(mem(address, size)); };
  for (const Reg which : RegisterSet::range(Reg::Rax, Reg::R15)) {
    add({.base = which});
    add({.base = which, .index = Reg::Rcx});
    if (which != Reg::Rsp) add({Reg::Rbx, which, static_cast<uint8_t>(1 << numberOf(which) % 4), 16});
  }
  for (const int32_t displacement : {1, -1, 127, 128, -128, -129, INT32_MAX, INT32_MIN, 127 * size, 128 * size,
                                     -128 * size, -129 * size, size + size / 2}) {
    for (const Reg base : {Reg::Rsp, Reg::R13}) add({.base = base, .displacement = displacement});
  }
  for (const int32_t displacement : {0, -64}) {
    add({.base = Reg::Rip, .displacement = displacement});
    add({.index = Reg::R12, .scale = 8, .displacement = displacement});
    add({.displacement = displacement});
  }
  add({Reg::R12, Reg::R13, 2, 0});
  return operands;
}

Operands immediates(int64_t least, int64_t most) {
  Operands operands;
  const auto add = [&](int64_t value) {
    if (value >= least && value <= most) operands.push_back(imm(value));
  };
  for (const int64_t value : std::initializer_list<int64_t>{0, 1, 2, 9, 10, 11, -1, INT64_MIN, INT64_MAX}) add(value);
  for (const int bits : {3, 4, 5, 6, 7, 8, 15, 16, 31, 32}) {
    const int64_t edge = int64_t{1} << bits;
    for (const int64_t value : {edge - 1, edge, -edge, -edge - 1}) add(value);
  }
  return operands;
}

Operands samplesOf(Shape shape) {
  const auto sizeFrom = [&](Shape smallest) {
    return static_cast<uint8_t>(1 << (static_cast<int>(shape) - static_cast<int>(smallest)));
  };
  if (shape >= Shape::R8 && shape <= Shape::R64) return registers(Reg::Rax, Reg::R15, sizeFrom(Shape::R8));
  if (shape >= Shape::Al && shape <= Shape::Rax) return {reg(Reg::Rax, sizeFrom(Shape::Al))};
  if (shape >= Shape::M8 && shape <= Shape::M512) return addresses(sizeFrom(Shape::M8));
  switch (shape) {
    case Shape::Absent:
      return {Operand{}};
    case Shape::Xmm:
      return registers(Reg::Xmm0, Reg::Xmm15, 16);
    case Shape::Ymm:
      return registers(Reg::Xmm0, Reg::Xmm15, 32);
    case Shape::Zmm:
      return registers(Reg::Xmm0, Reg::Xmm31, 64);
    case Shape::HighXmm:
      return registers(Reg::Xmm16, Reg::Xmm31, 16);
    case Shape::HighYmm:
      return registers(Reg::Xmm16, Reg::Xmm31, 32);
    case Shape::K:
      return registers(Reg::K0, Reg::K7, 8);
    case Shape::Cl:
      return {reg(Reg::Rcx, 1)};
    case Shape::AnyMemory:
      return addresses(8);
    case Shape::One:
      return {imm(1)};
    case Shape::SignedImm8:
      return immediates(INT8_MIN, INT8_MAX);
    case Shape::Imm8:
      return immediates(INT8_MIN, UINT8_MAX);
    case Shape::Imm16:
      return immediates(INT16_MIN, UINT16_MAX);
    case Shape::SignedImm32:
      return immediates(INT32_MIN, INT32_MAX);
    case Shape::Imm32:
      return immediates(INT32_MIN, UINT32_MAX);
    case Shape::Imm64:
      return immediates(INT64_MIN, INT64_MAX);
    case Shape::Rel8:
      return {rel(0, 1), rel(127, 1), rel(-128, 1)};
    case Shape::Rel32:
      return {rel(0, 4), rel(INT32_MAX, 4), rel(INT32_MIN, 4)};
    default:
      internalFault("a new shape of operand needs samples");
  }
}

}  // namespace

const std::vector<Operand>& samplesOf(ShapeSet shapes) {
  static std::map<ShapeSet, Operands> known;
  const auto [entry, isNew] = known.try_emplace(shapes);
  for (ShapeSet rest = isNew ? shapes : 0; rest != 0; rest &= rest - 1) {
    for (const Operand& operand : samplesOf(static_cast<Shape>(std::countr_zero(rest))))
      entry->second.push_back(operand);
  }
  return entry->second;
}

std::string describe(const Form& form) {
  static constexpr std::array kSchemes = {"", ", VEX", ", EVEX"};
  return fmt::format("{} {} ({}{}, L{}{}{})", nameOf(form.mnemonic), form.row->operands, form.row->encoding,
                     kSchemes[static_cast<size_t>(form.scheme)], form.length, form.wide ? ", W" : "",
                     form.operandSizePrefix ? ", 16 bits" : "");
}

Cpu levelOf(const Form& form) {
  if (form.scheme == Scheme::Evex || nameOf(form.mnemonic).starts_with('K')) return Cpu::V4;
  const bool countsZeros = form.mnemonic == Mnemonic::Lzcnt || form.mnemonic == Mnemonic::Tzcnt;
  return form.scheme == Scheme::Vex || countsZeros ? Cpu::V3 : Cpu::V2;
}

}  // namespace spillway::amd64
