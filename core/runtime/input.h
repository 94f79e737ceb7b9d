#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spillway {

/// A run's standard input. The copies that stepping back keeps share one text, and differ in how much they have read.
class Input {
 public:
  /// Gives more of the text, and at its end nothing. It may wait for someone to type.
  using Source = std::function<std::string()>;

  Input() = default;
  /// The source, if there is one, is asked only when the run wants more than the text.
  explicit Input(std::string text, Source source = nullptr);

  /// The next byte, or nothing at the end.
  std::optional<uint8_t> peek();
  void skip(size_t count = 1) { position_ += count; }
  /// The next bytes, as far as they came together: what a `read` would get. It is empty only at the end.
  std::string_view peekPiece();

  /// All that is known of it so far, read or not.
  std::string_view text() const { return shared_ ? std::string_view(shared_->text) : std::string_view(); }
  /// How many bytes have been read.
  size_t position() const { return position_; }

 private:
  struct Shared {
    std::string text;
    Source source;
    std::vector<size_t> seams;  // where each piece from the source starts
  };

  std::shared_ptr<Shared> shared_;
  size_t position_ = 0;
};

}  // namespace spillway
