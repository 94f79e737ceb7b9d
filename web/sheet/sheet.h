#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/sheet/part.h"

namespace spillway::web {

/// What the user did to a command.
struct Press {
  std::string id;
  std::string value = {};  // of a field or slider
  bool isEntered = false;  // whether Enter was pressed in a field
};

/// What a view keeps from one description to the next: which folds and menus are open, and which pages are turned to.
class Bookmarks {
 public:
  struct Mark {
    std::string id;
    bool isFlipped = false;  // open, unless it started so
    size_t page = 0;
    std::optional<size_t> followedRow = {};
  };

  Mark& operator[](std::string_view id);
  bool isFlipped(std::string_view id) const;

 private:
  std::vector<Mark> marks_;
};

/// What a feature says and offers, in no particular form. The feature describes itself afresh whenever it is shown:
///
///     sheet.text("The run is at " + asCode(instruction));
///     if (sheet.button({"close", "Close", "End this run"})) run.end();
///
/// To run a command, a view has the feature describe itself to a sheet that holds the press, and throws that sheet
/// away. So an action runs in the middle of a description, which must not go on to use what the action destroyed.
class Sheet {
 public:
  /// While it lives, what is added to the sheet goes within its part. It is false if that is shut.
  class Within {
   public:
    Within(const Within&) = delete;
    Within& operator=(const Within&) = delete;
    ~Within() { sheet_.open_.pop_back(); }

    explicit operator bool() const { return isOpen_; }

   private:
    friend Sheet;
    Within(Sheet& sheet, Part& part, bool isOpen = true);

    Sheet& sheet_;
    bool isOpen_;
  };

  struct Alternative {
    std::string_view value;
    std::string_view label = {};  // the value, if it is empty
    std::string_view detail = {};
  };

  struct Typed {
    bool isEdited = false;
    bool isEntered = false;
  };

  struct Rows {
    size_t first;
    size_t end;
  };

  static constexpr size_t kRowsInPage = 200;

  explicit Sheet(Bookmarks& bookmarks, std::optional<Press> press = {});
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;
  ~Sheet();

  // Empty words add nothing, but for a status and for a cell of a row.
  void heading(Phrase words, const Look& look = {});
  void subheading(Phrase words, const Look& look = {});
  void text(Phrase words, const Look& look = {});
  /// Lines that keep their spaces.
  void code(Phrase lines, const Look& look = {});
  /// A screen reader says it whenever it changes, so keep it for a step, a verdict or the outcome of a command.
  void status(Phrase words, const Look& look = {});
  /// One line that is ready selected, for when the browser will not let a button copy it.
  void copyable(std::string_view purpose, std::string_view text);

  /// Parts below each other, as one item or cell.
  [[nodiscard]] Within group(const Look& look = {});
  /// Parts beside each other.
  [[nodiscard]] Within line(const Look& look = {});
  /// Each part within it is an item.
  [[nodiscard]] Within list(const Look& look = {});
  /// Only a screen reader shows the caption.
  [[nodiscard]] Within table(std::string_view caption, std::span<const Phrase> headings, const Look& look = {});
  [[nodiscard]] Within table(std::string_view caption, std::initializer_list<Phrase> headings, const Look& look = {});
  /// Each part that is added within it is one more cell.
  Within row(std::initializer_list<Phrase> cells = {}, const Look& look = {});
  /// Which of `count` rows to describe. If not all, it adds buttons that turn the page, so call it before the table.
  /// The page turns by itself to `followedRow` whenever that changes.
  Rows page(std::string_view id, size_t count, std::optional<size_t> followedRow = {});

  // Each returns whether it was pressed.
  bool button(Command command);
  bool toggle(Command command, bool isOn);
  /// One of a menu's, which shows its hint.
  bool item(Command command, bool isChosen = false);

  /// Returns the index of the alternative that was picked.
  std::optional<size_t> choice(Command command, std::span<const Alternative> alternatives, std::string_view current);
  /// One line to type in. What is typed goes into `text`.
  Typed field(Command command, std::string& text);
  /// From 0 to `most`.
  std::optional<uint64_t> slider(Command command, uint64_t value, uint64_t most);
  /// The place of the source's editor, which each view has its own of.
  void editor(Command command);

  /// Describe what is in these only if they are true.
  [[nodiscard]] Within menu(Command command);
  [[nodiscard]] Within fold(Command command, bool startsOpen = false);

  /// The id of what was pressed, or nothing. It is for a phrase's actions, and for an action that must wait until a
  /// loop has ended.
  std::string_view pressed() const;

  const Part& whole() const { return whole_; }

 private:
  Part& add(Part::Is is, const Look& look);
  Part& add(Part::Is is, Command command);
  void say(Part::Is is, Phrase words, const Look& look);
  bool takePress(const Part& part);
  bool isFlipped(const Part& part);

  Bookmarks& bookmarks_;
  std::optional<Press> press_;
  bool isPressTaken_ = false;
  Part whole_{Part::Is::Group};
  std::vector<Part*> open_{&whole_};
};

}  // namespace spillway::web
