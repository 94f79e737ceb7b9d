#pragma once

#include <string>
#include <string_view>

namespace spillway::sir {

/// The text with the setting written into it, changing as little as it can. The text may have errors.
std::string withSetting(std::string text, std::string_view key, std::string_view value);

}  // namespace spillway::sir
