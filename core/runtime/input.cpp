#include "core/runtime/input.h"

#include <utility>

namespace spillway {

Input::Input(std::string text, Source source)
    : shared_(std::make_shared<Shared>(Shared{std::move(text), std::move(source)})) {}

std::optional<uint8_t> Input::peek() {
  if (!shared_) return std::nullopt;
  if (position_ == shared_->text.size() && shared_->source) {
    const std::string more = shared_->source();
    if (more.empty()) shared_->source = nullptr;
    shared_->text += more;
  }
  if (position_ == shared_->text.size()) return std::nullopt;
  return static_cast<uint8_t>(shared_->text[position_]);
}

}  // namespace spillway
