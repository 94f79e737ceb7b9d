#include "web/panels/option_menus.h"

#include <span>

#include <fmt/format.h>

#include "core/source/options.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

struct Choice {
  std::string_view value;
  std::string_view meaning;
};

struct OptionMenu {
  std::string_view key;
  std::string_view purpose;
  std::span<const Choice> choices;
};

constexpr Choice kLevels[] = {{"0", "Compile each line as it is written"},
                              {"1", "Fold constants, share equal values, drop dead code"},
                              {"2", "Also inline, work on loops, and remove checks and allocations"}};
constexpr Choice kCpus[] = {{"v2", "SSE4.2 and POPCNT"},
                            {"v3", "AVX2 and BMI2, in the VEX encoding"},
                            {"v4", "AVX-512, with masks, in the EVEX encoding"}};
constexpr Choice kRegisters[] = {{"all"}, {"12"}, {"10"}, {"8"}, {"7"}, {"6"}, {"5"}, {"4"}};
constexpr Choice kConventions[] = {{"sysv", "Linux and macOS: six integers in registers"},
                                   {"win64", "Windows: four, and 32 bytes of home space"}};
constexpr Choice kFramePointers[] = {{"off", "Slots are found from rsp"}, {"on", "Slots are found from rbp"}};
constexpr Choice kLocals[] = {{"registers", "Variables are spilled only when they must be"},
                              {"stack", "Every variable has a slot of its own"}};

constexpr OptionMenu kMenus[] = {
    {"opt", "How much to optimise", kLevels},
    {"cpu", "Which x86-64 level to compile for", kCpus},
    {"regs", "How many registers of each class may hold values", kRegisters},
    {"abi", "The calling convention", kConventions},
    {"frame_pointer", "Whether rbp points into the frame", kFramePointers},
    {"locals", "Where variables live", kLocals},
};

void drawMenu(Workspace& workspace, const OptionMenu& menu, std::string_view current) {
  const std::string name = fmt::format("option:{}", menu.key);
  if (!beginMenu(name, menu.key, current)) return itemTooltip(menu.purpose);
  for (const auto& [value, meaning] : menu.choices) {
    if (menuItem(fmt::format("{}={}", name, value), value, meaning, value == current))
      workspace.setOption(menu.key, value);
  }
  endMenu();
}

}  // namespace

void drawOptionMenus(Workspace& workspace, float right) {
  for (const OptionMenu& menu : kMenus) {
    const std::string current = (*source::optionNamed(menu.key))->textIn(workspace.document.compilation()->options());
    const float gap = &menu == kMenus ? px(18) : px(5);
    if (ImGui::GetItemRectMax().x + gap + menuButtonWidth(menu.key, current) <= right) ImGui::SameLine(0, gap);
    drawMenu(workspace, menu, current);
  }
}

}  // namespace spillway::web
