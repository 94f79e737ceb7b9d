#pragma once

#include <cmath>
#include <string>

#include <fmt/format.h>

namespace spillway {

/// The shortest text that reads back as `value`. A NaN's sign is up to the engine, so it must not show.
template <class Float>
std::string floatText(Float value) {
  return std::isnan(value) ? "nan" : fmt::format("{}", value);
}

}  // namespace spillway
