#include "core/runtime/input.h"

#include <algorithm>
#include <utility>

namespace spillway {

Input::Input(std::string text, Source source)
    : shared_(std::make_shared<Shared>(Shared{std::move(text), std::move(source)})) {}

std::optional<uint8_t> Input::peek() {
  if (!shared_) return std::nullopt;
  if (position_ == shared_->text.size() && shared_->source) {
    const std::string more = shared_->source();
    if (more.empty()) shared_->source = nullptr;
    shared_->seams.push_back(shared_->text.size());
    shared_->text += more;
  }
  if (position_ == shared_->text.size()) return std::nullopt;
  return static_cast<uint8_t>(shared_->text[position_]);
}

// A replay must get no more than the first run did, though more has been typed since.
std::string_view Input::peekPiece() {
  if (!peek()) return {};
  const auto seam = std::upper_bound(shared_->seams.begin(), shared_->seams.end(), position_);
  return text().substr(position_, seam == shared_->seams.end() ? std::string_view::npos : *seam - position_);
}

}  // namespace spillway
