#include <span>

#include <fmt/format.h>

#include "web/parts/views.h"
#include "web/settings/settings_feature.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kViewLabel = "View";

struct Setting {
  std::string_view value;
  std::string_view label;
};

// The first of each is the default. site/settings.js gives them their effect.
constexpr Setting kThemes[] = {{"system", "As the system's"}, {"light", "Light"}, {"dark", "Dark"}};
constexpr Setting kTextSizes[] = {
    {"100", "Normal"}, {"125", "125%"}, {"150", "150%, for a projector"}, {"200", "200%"}};

void drawSettings(Host& host, const std::string& key, std::span<const Setting> settings) {
  const std::string stored = host.recall(key);
  const std::string_view current = stored.empty() ? settings.front().value : stored;
  for (const auto& [value, label] : settings) {
    if (menuItem(fmt::format("{}:{}", key, value), label, {}, value == current)) host.remember(key, std::string(value));
  }
}

class ViewMenu final : public ControlView {
 public:
  float width(const Workspace&) const override { return menuButtonWidth(kViewLabel); }
  void draw(Workspace& workspace) override;
};

}  // namespace

void ViewMenu::draw(Workspace& workspace) {
  Host& host = workspace.host();
  if (!beginMenu("view", kViewLabel)) return;
  menuHeading("Theme");
  drawSettings(host, "theme", kThemes);
  menuHeading("Text size");
  drawSettings(host, "size", kTextSizes);
  ImGui::Separator();
  if (menuItem("view:plain", "Plain HTML view", "For screen readers", false)) host.showPlainView();
  if (menuItem("view:licences", "Licences", {}, false)) host.showLicences();
  endMenu();
}

std::unique_ptr<View> viewOf(SettingsFeature&) { return std::make_unique<ViewMenu>(); }

}  // namespace spillway::web
