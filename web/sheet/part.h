#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "web/sheet/phrase.h"

namespace spillway::web {

/// Stands for a command's label where room is short.
enum class Symbol : uint8_t { None, Forwards, Backwards, Up, Down };

/// Something that the user can do.
struct Command {
  std::string id;     // one of a kind in its sheet, the same from one description to the next, and its name for `rect`
  std::string label;  // makes sense when it is read out alone
  std::string hint = {};  // a sentence more
  std::string key = {};   // "S", "Shift+S", "Escape": presses it in the plain view, and is named in its hint
  bool isEnabled = true;
  bool isPrimary = false;
  Symbol symbol = Symbol::None;
};

/// What there is to say of a part beside its words.
struct Look {
  std::string_view name = {};  // for `rect` and for tests
  Tone tone = Tone::Plain;
  bool isCurrent = false;  // the row that a run is at, or that is selected
  bool isBusy = false;     // of a status: on its way to other words, and so not worth reading out
};

/// One thing on a sheet, with all that is within it. This is what a view renders.
struct Part {
  enum class Is : uint8_t {
    // With words.
    Heading,
    Subheading,
    Text,
    Code,
    Status,
    Copyable,  // its words say what its value is
    // With parts.
    Group,
    Line,
    List,
    Table,  // its words are its caption, and its first row has the columns' headings
    Row,
    // Commands.
    Button,
    Toggle,
    Item,
    Field,
    Slider,
    Editor,
    // Commands with parts.
    Choice,  // has an item for each alternative, whose id is the choice's, "=" and the value
    Menu,
    Fold,
  };

  explicit Part(Is kind);
  Part(Part&& other) noexcept;
  ~Part();

  /// This part or the first within it that has this id or name, or null.
  const Part* find(std::string_view id) const;

  Is is;
  Command command;  // of what is no command, only the id, which is its name
  Phrase words;
  std::string value;  // of a field, slider, choice or copyable
  uint64_t most = 0;  // of a slider
  Tone tone = Tone::Plain;
  bool isOn = false;  // current, chosen or open
  bool isBusy = false;
  std::vector<Part> parts;
};

}  // namespace spillway::web
