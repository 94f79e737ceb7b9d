#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/meta/options.h"
#include "web/sheet/sheet.h"

namespace spillway::web {

struct OptionMenu {
  std::string_view key;
  std::string_view purpose;
  std::span<const Sheet::Alternative> choices;
  bool isCommon = false;
  bool bearsOnAssembly = false;

  /// It need not be one of the choices.
  std::string valueIn(const Options& options) const;
};

/// The options that are worth playing with.
std::span<const OptionMenu> optionMenus();

}  // namespace spillway::web
