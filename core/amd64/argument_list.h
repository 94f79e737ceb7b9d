#pragma once

#include <cstdint>

#include "core/meta/call_layout.h"

/// System V's `va_list`, and the area in which a variadic function saves the argument registers. Win64 has neither: it
/// saves them in their homes, just below the other arguments, so its `va_list` is a pointer to the next word.
namespace spillway::amd64::argument_list {

// The fields. The first two have 32 bits, and are offsets into the save area.
constexpr int32_t kNextGeneral = 0;
constexpr int32_t kNextVector = 4;
constexpr int32_t kNextOnStack = 8;
constexpr int32_t kSaveArea = 16;

constexpr int32_t kGeneralStride = 8;
constexpr int32_t kVectorStride = 16;
constexpr int32_t kEndOfGenerals = 6 * kGeneralStride;
constexpr int32_t kEndOfVectors = kEndOfGenerals + 8 * kVectorStride;

/// The part of the save area that one class of register has.
struct Bank {
  int32_t field;
  int32_t start;
  int32_t end;
  int32_t stride;

  constexpr int32_t offsetOf(uint32_t rank) const { return start + stride * static_cast<int32_t>(rank); }
};

constexpr Bank kGenerals = {kNextGeneral, 0, kEndOfGenerals, kGeneralStride};
constexpr Bank kVectors = {kNextVector, kEndOfGenerals, kEndOfVectors, kVectorStride};

constexpr const Bank& bankOf(Reg reg) { return classOf(reg) == RegisterClass::Vector ? kVectors : kGenerals; }

/// Where the first argument for the `...` that is not in a save area lies, from rsp at the call.
inline uint32_t firstExtraOffset(const CallLayout& own) {
  const bool isInHome = !own.tellsVectorCount && own.generalCount < 4;
  return isInHome ? kGeneralStride * own.generalCount : own.stackSize;
}

}  // namespace spillway::amd64::argument_list
