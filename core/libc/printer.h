#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/libc/format.h"
#include "core/runtime/layout.h"

namespace spillway::libc {

/// Carries out one format of printf's.
class Printer {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// The sink is given the first `room` bytes, in pieces. The rest are only counted.
  Printer(Call& call, Address format, uint64_t room, Sink sink)
      : call_(call), format_(call, format), room_(room), sink_(std::move(sink)) {}

  /// What printf returns: how many bytes there were, or -1.
  int32_t run();

  /// The strings that `%s` has read.
  const std::vector<guest::MemoryRange>& strings() const { return strings_; }

 private:
  struct Conversion {
    bool isLeftAligned = false;
    bool isAlternative = false;
    bool padsWithZeros = false;
    std::string_view plus;  // what stands for the sign of a number that is not negative
    uint64_t width = 0;
    std::optional<uint64_t> precision;
    Length length = Length::Plain;
    char letter = 0;
  };

  /// What a conversion prints, before it is padded to its width. Runs of zeros may be very long, so they are counts.
  struct Field {
    std::string prefix;
    uint64_t leadingZeros = 0;
    std::string body;
    uint64_t trailingZeros = 0;
    std::string suffix;
    bool takesZeros = false;  // as padding
  };

  Conversion readConversion();
  bool takeFlag(Conversion& conversion);
  /// The argument that a `*` stands for.
  int64_t takeStar();
  void convert(const Conversion& conversion);
  uint64_t argument(Type type) { return call_.argumentFor(format_.conversion(), type); }

  Field integerField(const Conversion& conversion);
  Field pointerField(const Conversion& conversion);
  Field floatField(const Conversion& conversion);
  Field stringField(const Conversion& conversion);
  static Field digitsField(const Conversion& conversion, std::string prefix, std::string digits);

  void put(const Conversion& conversion, const Field& field);
  void put(std::string_view text);
  void repeat(char c, uint64_t count);

  Call& call_;
  Format format_;
  uint64_t room_;
  Sink sink_;
  std::string pending_;
  uint64_t count_ = 0;
  bool hasFailed_ = false;
  std::vector<guest::MemoryRange> strings_;
};

}  // namespace spillway::libc
