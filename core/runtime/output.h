#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace spillway {

/// What a run has printed. It only grows, so the copies that stepping back keeps share one text and differ in length.
class Output {
 public:
  void printText(std::string_view text);
  void printInteger(int64_t value);
  void printSingle(float value);
  void printDouble(double value);

  std::string text() const { return std::string(view()); }

  /// Valid until this or any copy of it prints again.
  std::string_view view() const { return shared_ ? std::string_view(*shared_).substr(0, length_) : std::string_view(); }

  /// Whether the run has tried to print more than the limit. What fitted is kept.
  bool overflowed() const { return overflowed_; }

 private:
  std::shared_ptr<std::string> shared_;
  size_t length_ = 0;
  bool overflowed_ = false;
};

}  // namespace spillway
