#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/meta/counters.h"
#include "core/meta/trap.h"
#include "core/meta/type.h"
#include "core/meta/view.h"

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

/// Of a function or an operation.
struct Name {
  std::string text;
  Span span;
};

/// What tests and expectations share.
struct Claim {
  Line line;
  Span span;          // up to any `points`, `hidden` or `xfail`
  std::string text;   // of that span
  std::string title;  // for a list: its name, or else its text after the keyword
  std::string functionName;
  Span functionSpan;
  std::optional<std::string> knownFault;  // the reason after `xfail`
  uint32_t points = 1;
  bool isHidden = false;  // it is not handed out

  std::string_view textOf(Span part) const {
    return std::string_view(text).substr(part.offset - span.offset, part.length);
  }
};

struct Literal {
  enum class Is : uint8_t {
    Scalar,  // `7`, `null`, `true`
    Vector,  // `[1, 2, 3, 4]`
    Array,   // `i32[1, 2, 3]`, `ptr["a", "b"]`
    String,
    Any,
    Range,  // `0..20`
  };

  Is is = Is::Scalar;
  Span span;
  std::vector<Literal> parts;  // a vector's lanes, an array's elements or a range's two ends
  Type elementType = Type::None;
  std::string characters;  // of a string

  bool isOpen() const { return is == Is::Any || is == Is::Range; }

  /// Where `any` or a range first leaves a value open, if one does.
  std::optional<Span> findOpenValue() const {
    const auto open = std::find_if(parts.begin(), parts.end(), [](const Literal& part) { return part.isOpen(); });
    if (isOpen()) return span;
    return open == parts.end() ? std::nullopt : std::optional(open->span);
  }
};

struct CounterBound {
  Counter counter;
  Bound bound;
};

struct StatedTest : Claim {
  std::vector<Literal> arguments;
  std::optional<Literal> result;
  std::optional<Trap> trap;
  std::optional<Name> model;  // after `like`
  std::optional<double> tolerance;
  std::optional<std::string> input;
  std::optional<std::string> output;
  std::vector<CounterBound> counters;
  std::vector<Bound> steps;

  /// Whether it says anything of how the code gets to its result, which belongs to one set of options.
  bool boundsWork() const { return !counters.empty() || !steps.empty(); }
};

enum class Metric : uint8_t { FrameSize, TotalFrameSize, OutgoingSize, SpillSlots, CodeSize, NodeSize };
constexpr std::array<std::string_view, 6> kMetricNames = {"frame_size",  "total_frame_size", "outgoing_size",
                                                          "spill_slots", "code_size",        "node_size"};

struct StatedExpectation : Claim {
  enum class Is : uint8_t { Metric, Contains, Lacks, Bytes, Avoids, Matches, Count };

  Is is = Is::Metric;
  Metric metric = Metric::FrameSize;
  Bound bound;
  std::optional<render::View> view;  // that is searched, if not the listing
  std::string sought;
  Span soughtSpan;
  std::vector<std::optional<uint8_t>> bytes;  // `??` is any byte
  std::vector<Name> avoided;

  bool searchesText() const { return is == Is::Contains || is == Is::Lacks || is == Is::Matches || is == Is::Count; }
};

/// Each list is in the order of the text.
struct Stated {
  std::vector<StatedTest> tests;
  std::vector<StatedExpectation> expectations;
  std::vector<Name> exercises;  // the functions that a student writes

  /// A parser gives them bare line numbers.
  void placeIn(FileId file) {
    for (Claim& claim : tests) claim.line = {claim.line.number(), file};
    for (Claim& claim : expectations) claim.line = {claim.line.number(), file};
  }
};

/// Adds a further file's, whether they are stated or bound.
template <class AnyClaims>
void append(AnyClaims& all, AnyClaims more) {
  std::move(more.tests.begin(), more.tests.end(), std::back_inserter(all.tests));
  std::move(more.expectations.begin(), more.expectations.end(), std::back_inserter(all.expectations));
  std::move(more.exercises.begin(), more.exercises.end(), std::back_inserter(all.exercises));
}

}  // namespace spillway::claims
