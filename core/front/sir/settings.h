#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/diagnostic.h"

namespace spillway::sir {

/// What to put in the place of a stretch of the text, which may be empty.
struct SettingEdit {
  enum class Is : uint8_t { Change, Addition, NewLine };

  Span span;
  std::string text;
  Is is = Is::Change;
};

/// The least that writes the setting into the text, which may have errors.
SettingEdit editForSetting(std::string_view text, std::string_view key, std::string_view value);

}  // namespace spillway::sir
