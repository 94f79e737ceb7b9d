#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/meta/counters.h"
#include "core/meta/trap.h"

/// Tests and expectations as they are stated. They name their function and keep their literals as text, so that they
/// can be held against any program: see claims.h. Their lines and spans are those of the text that states them.
namespace spillway::claims {

enum class Relation : uint8_t { Equal, NotEqual, Less, AtMost, Greater, AtLeast };
constexpr std::array<std::string_view, 6> kRelationNames = {"==", "!=", "<", "<=", ">", ">="};

/// The right side of a comparison: `<= 8`.
struct Bound {
  Relation relation = Relation::Equal;
  int64_t value = 0;
};

/// What tests and expectations share.
struct Claim {
  uint32_t line = 0;
  Span span;          // up to any `xfail`
  std::string text;   // of that span
  std::string title;  // for a list: its name, or else its text after the keyword
  std::string functionName;
  Span functionSpan;
  std::optional<std::string> knownFault;  // the reason after `xfail`

  std::string_view textOf(Span part) const {
    return std::string_view(text).substr(part.offset - span.offset, part.length);
  }
};

struct Literal {
  Span span;
  std::vector<Span> lanes;  // of a vector
};

struct CounterBound {
  Counter counter;
  Bound bound;
};

struct StatedTest : Claim {
  std::vector<Literal> arguments;
  std::optional<Literal> result;
  std::optional<Trap> trap;
  std::optional<std::string> output;
  std::vector<CounterBound> counters;
};

enum class Metric : uint8_t { FrameSize, TotalFrameSize, OutgoingSize, SpillSlots, CodeSize, NodeSize };
constexpr std::array<std::string_view, 6> kMetricNames = {"frame_size",  "total_frame_size", "outgoing_size",
                                                          "spill_slots", "code_size",        "node_size"};

struct StatedExpectation : Claim {
  enum class Is : uint8_t { Metric, Contains, Lacks, Bytes };

  Is is = Is::Metric;
  Metric metric = Metric::FrameSize;
  Bound bound;
  std::string sought;  // in the listing or the bytes
  Span soughtSpan;
  std::vector<std::optional<uint8_t>> bytes;  // `??` is any byte
};

/// Each list is in the order of the text.
struct Stated {
  std::vector<StatedTest> tests;
  std::vector<StatedExpectation> expectations;
};

}  // namespace spillway::claims
