#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "core/meta/registers.h"
#include "core/meta/type.h"
#include "core/object/object.h"

namespace spillway::inspect {

/// A type, and what the source calls it.
struct NamedType {
  Type type = Type::None;
  std::string name;
};

struct FrameAddress {
  Reg base = Reg::Rsp;
  int32_t displacement = 0;

  bool operator==(const FrameAddress&) const = default;
};

/// The address of an offset from rsp, as the code writes it: from rbp if there is a frame pointer.
FrameAddress addressIn(const object::Frame& frame, int64_t offset);

/// The same from rsp, unless the prologue realigns that, and only rbp is a known distance away.
FrameAddress addressFromRspIn(const object::Frame& frame, int64_t offset);

struct Dead {
  bool operator==(const Dead&) const = default;
};

struct InRegister {
  Reg reg = Reg::None;
  uint8_t size = 0;  // of the value, which tells xmm from ymm

  bool operator==(const InRegister&) const = default;
};

struct InFrame {
  int32_t offset = 0;  // from rsp
  FrameAddress address;

  bool operator==(const InFrame&) const = default;
};

/// The elements of a stack array.
struct InArray {
  int32_t offset = 0;

  bool operator==(const InArray&) const = default;
};

struct AsConstant {
  uint64_t bits = 0;
  Type type = Type::None;

  bool operator==(const AsConstant&) const = default;
};

/// One of a safepoint's objects that were never allocated.
struct AsVirtual {
  uint32_t number = 0;

  bool operator==(const AsVirtual&) const = default;
};

using Location = std::variant<Dead, InRegister, InFrame, InArray, AsConstant, AsVirtual>;

}  // namespace spillway::inspect
