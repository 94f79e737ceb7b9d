#pragma once

#include <span>
#include <string>
#include <string_view>

#include "web/document/document.h"

namespace spillway::web {

struct Choice {
  std::string_view value;
  std::string_view meaning;
};

struct OptionMenu {
  std::string_view key;
  std::string_view purpose;
  std::span<const Choice> choices;

  /// What the text says, which need not be one of the choices.
  std::string valueIn(const Document& document) const;
};

/// The options that are worth playing with.
std::span<const OptionMenu> optionMenus();

}  // namespace spillway::web
