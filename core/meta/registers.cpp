#include "core/meta/registers.h"

#include <array>
#include <string>

namespace spillway {
namespace {

using VectorNames = std::array<std::string, kVectorRegisterCount>;

VectorNames numbered(std::string_view stem) {
  VectorNames names;
  for (size_t i = 0; i < names.size(); ++i) names[i] = std::string(stem) + std::to_string(i);
  return names;
}

}  // namespace

std::string_view nameOf(Reg reg, unsigned size) {
  static constexpr std::array<std::string_view, kGeneralRegisterCount> kGeneral = {
      "rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15"};
  static constexpr std::array<std::string_view, kMaskRegisterCount + 2> kRest = {"k0", "k1", "k2", "k3",  "k4",
                                                                                 "k5", "k6", "k7", "rip", "none"};
  static const std::array<VectorNames, 3> kVectors = {numbered("xmm"), numbered("ymm"), numbered("zmm")};
  if (reg < Reg::Xmm0) return kGeneral[numberOf(reg)];
  return reg < Reg::K0 ? kVectors[size / 32][numberOf(reg)] : kRest[numberOf(reg)];
}

}  // namespace spillway
