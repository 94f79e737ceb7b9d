#include "web/settings/settings_feature.h"

#include <span>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

struct Setting {
  std::string_view value;
  const char* label;
};

// The first of each is the default. site/settings.js gives them their effect.
constexpr Setting kThemes[] = {{"system", "As the system's"}, {"light", "Light"}, {"dark", "Dark"}};
constexpr Setting kTextSizes[] = {
    {"100", "Normal"}, {"125", "125%"}, {"150", "150%, for a projector"}, {"200", "200%"}};

void describeSettings(Sheet& sheet, Host& host, const std::string& key, std::span<const Setting> settings) {
  const std::string stored = host.recall(key);
  const std::string_view current = stored.empty() ? settings.front().value : stored;
  for (const auto& [value, label] : settings) {
    if (sheet.item({fmt::format("{}:{}", key, value), label}, value == current)) host.remember(key, std::string(value));
  }
}

}  // namespace

void SettingsFeature::describe(Sheet& sheet) {
  const auto menu = sheet.menu({"view", "View"});
  if (!menu) return;
  Host& host = workspace().host();
  sheet.subheading("Theme");
  describeSettings(sheet, host, "theme", kThemes);
  sheet.subheading("Text size");
  describeSettings(sheet, host, "size", kTextSizes);
  sheet.subheading("Other pages");
  if (!host.isPlainView() && sheet.item({"view:plain", "Plain HTML view", "For screen readers"})) host.showPlainView();
  if (sheet.item({"view:licences", "Licences"})) host.showLicences();
}

}  // namespace spillway::web
