#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace spillway::assembly {

struct GasDirective {
  enum class Does : uint8_t {
    // These put bytes in a section. `number` is a size, or how many zeros end a string.
    Integers,
    Floats,
    Strings,
    Leb128,
    Space,
    Fill,
    Nops,
    Origin,
    Align,
    AlignToPower,
    // These do not.
    UsualSection,
    Section,
    PushSection,
    PopSection,
    PreviousSection,
    Global,
    Weak,
    Local,
    External,
    Type,
    Common,
    LocalCommon,
    Set,
    SetOnce,
    WeakReference,
    IntelSyntax,
    AttSyntax,
    Repeat,
    EndRepeat,
    End,
    Error,
    Warning,
    Nothing,
    RefuseMacro,
    RefuseCondition,
    RefuseLoop,
    RefuseFile,
    RefuseMode,
    Refuse,
  };

  std::string_view names;  // parted by spaces
  Does does;
  uint8_t number = 0;
};

/// In any case. Null if there is none.
const GasDirective* findGasDirective(std::string_view name);

/// Those that do something, in the order of the table.
std::span<const std::string_view> usefulGasDirectives();

constexpr std::string_view kGasConditions =
    ".if .ifdef .ifndef .ifnotdef .ifeq .ifne .ifgt .ifge .iflt .ifle .ifc .ifnc .ifb .ifnb .ifeqs .ifnes";

}  // namespace spillway::assembly
