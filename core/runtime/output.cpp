#include "core/runtime/output.h"

#include "core/base/float_text.h"
#include "core/base/limits.h"

namespace spillway {

void Output::printText(std::string_view text) {
  const size_t room = limits::kOutputBytes - text_.size();
  if (text.size() > room) overflowed_ = true;
  text_ += text.substr(0, room);
}

void Output::printInteger(int64_t value) { printText(std::to_string(value)); }

void Output::printSingle(float value) { printText(floatText(value)); }

void Output::printDouble(double value) { printText(floatText(value)); }

}  // namespace spillway
