#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "web/sheet/sheet.h"

namespace spillway::web {

/// A line for each part: `# heading`, `- item`, `cell | cell`, `[Button]`, `(Disabled)`, `[x] Toggle`,
/// `Choice: value`, `[Menu...]`. What is current or chosen starts with `> `.
std::string textOf(const Part& part);

/// Reads a description and works its commands, as a view would. A command that is missing or disabled fails the test.
class SheetReader {
 public:
  explicit SheetReader(std::function<void(Sheet&)> describe) : describe_(std::move(describe)) {}

  /// It also fails the test if two commands have one id, or one has no label.
  std::string text();
  /// Of the part with this id or name, or nothing.
  std::string text(std::string_view id);
  bool has(std::string_view id);

  /// A menu's items need no opening first. A choice's are "ID=VALUE".
  void press(std::string_view id) { send({std::string(id)}); }
  /// Into a field, or for a slider its number.
  void type(std::string_view id, std::string_view text) { send({std::string(id), std::string(text)}); }
  void enter(std::string_view id, std::string_view text) { send({std::string(id), std::string(text), true}); }

 private:
  void send(const Press& press);

  std::function<void(Sheet&)> describe_;
  Bookmarks bookmarks_;
};

}  // namespace spillway::web
