#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/base/id.h"
#include "core/meta/ids.h"
#include "core/meta/type.h"

namespace spillway {

/// One of the frames that the interpreter would have for a compiled function: its own, or that of an inlined call.
enum class FrameId : uint32_t {};
constexpr FrameId kOwnFrame{0};

/// A variable of one of those frames. The function's own come first, and have the numbers that they have in it.
enum class LocalId : uint32_t {};

/// A place in the source, as one of those frames reaches it.
struct Site {
  static constexpr uint32_t kNoStatement = UINT32_MAX;

  FrameId frame = kOwnFrame;
  uint32_t statement = kNoStatement;  // none at a function's header and at a label
  PositionId position{};

  bool isStatement() const { return statement != kNoStatement; }
  bool operator==(const Site&) const = default;
};

struct SourceFrame {
  FunctionId function{};
  Site call = {kNo<FrameId>};  // in the caller's frame, which has a lower id
  Slice locals;                // one for each of the function's variables, in their order

  bool isInlined() const { return call.frame != kNo<FrameId>; }
  LocalId localFor(VariableId variable) const { return LocalId{locals.first + indexOf(variable)}; }
  VariableId variableOf(LocalId local) const { return VariableId{indexOf(local) - locals.first}; }
};

enum class VirtualId : uint32_t {};

/// An object that is never allocated. Its fields are locals of no frame, and one that it does not list is zero.
struct VirtualFields {
  Type type = Type::None;
  uint32_t length = 0;
  std::vector<std::pair<uint32_t, LocalId>> fields;  // by offset
};

inline FrameId frameOf(LocalId local, const IdMap<FrameId, SourceFrame>& frames) {
  const auto isBefore = [&](const SourceFrame& frame) { return frame.locals.end() <= indexOf(local); };
  return idAt<FrameId>(std::partition_point(frames.begin(), frames.end(), isBefore) - frames.begin());
}

}  // namespace spillway
