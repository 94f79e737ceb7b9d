#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace spillway {

/// What a run has printed. It only grows, so its length at some step is all that stepping back needs to keep.
class Output {
 public:
  void printText(std::string_view text);
  void printInteger(int64_t value);
  void printSingle(float value);
  void printDouble(double value);

  const std::string& text() const { return text_; }

  /// Whether the run has tried to print more than the limit. What fitted is kept.
  bool overflowed() const { return overflowed_; }

 private:
  std::string text_;
  bool overflowed_ = false;
};

}  // namespace spillway
