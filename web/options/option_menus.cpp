#include "web/options/option_menus.h"

#include "core/program/options.h"

namespace spillway::web {
namespace {

using Choice = Sheet::Alternative;

constexpr Choice kLevels[] = {{"0", {}, "Compile each line as it is written"},
                              {"1", {}, "Fold constants, share equal values, drop dead code and needless slots"},
                              {"2", {}, "Also inline, work on loops, and remove checks and allocations"}};
constexpr Choice kRegisters[] = {{"all"}, {"12"}, {"10"}, {"8"}, {"7"}, {"6"}, {"5"}, {"4"}, {"3"}};
constexpr Choice kAllocators[] = {{"linear", {}, "Linear scan: one sweep over the live intervals"},
                                  {"colouring", {}, "Colour the interference graph, as the textbooks do"}};
constexpr Choice kCpus[] = {{"v2", {}, "SSE4.2 and POPCNT"},
                            {"v3", {}, "AVX2 and BMI2, in the VEX encoding"},
                            {"v4", {}, "AVX-512, with masks, in the EVEX encoding"}};
constexpr Choice kConventions[] = {{"sysv", {}, "Linux and macOS: six integers in registers"},
                                   {"win64", {}, "Windows: four, and 32 bytes of home space"}};
constexpr Choice kFramePointers[] = {{"off", {}, "Slots are found from rsp"}, {"on", {}, "Slots are found from rbp"}};
constexpr Choice kLocals[] = {{"registers", {}, "Variables are spilled only when they must be"},
                              {"stack", {}, "Every variable has a slot of its own"}};

constexpr OptionMenu kMenus[] = {
    {"opt", "How much to optimise", kLevels, true},
    {"regs", "How many registers of each class may hold values", kRegisters, true},
    {"allocator", "How values are given registers", kAllocators},
    {"cpu", "Which x86-64 level to compile for", kCpus},
    {"abi", "The calling convention", kConventions, false, true},
    {"frame_pointer", "Whether rbp points into the frame", kFramePointers},
    {"locals", "Where variables live", kLocals},
};

}  // namespace

std::string OptionMenu::valueIn(const Options& options) const { return (*program::optionNamed(key))->textIn(options); }

std::span<const OptionMenu> optionMenus() { return kMenus; }

}  // namespace spillway::web
