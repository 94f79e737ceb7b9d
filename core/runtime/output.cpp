#include "core/runtime/output.h"

#include "core/base/float_text.h"
#include "core/base/limits.h"

namespace spillway {

void Output::printText(std::string_view text) {
  const size_t room = limits::kOutputBytes - length_;
  if (text.size() > room) overflowed_ = true;
  text = text.substr(0, room);
  if (!shared_) shared_ = std::make_shared<std::string>();
  if (shared_->size() == length_) {
    *shared_ += text;
  } else if (shared_->compare(length_, text.size(), text) != 0) {
    // A replay prints what is there already. Only a copy that goes another way needs a text of its own.
    shared_ = std::make_shared<std::string>(this->text().append(text));
  }
  length_ += text.size();
}

void Output::printInteger(int64_t value) { printText(std::to_string(value)); }

void Output::printSingle(float value) { printText(floatText(value)); }

void Output::printDouble(double value) { printText(floatText(value)); }

}  // namespace spillway
