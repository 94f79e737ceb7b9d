#pragma once

#include <concepts>
#include <functional>
#include <string>
#include <string_view>

namespace spillway {

/// Writes JSON as it goes. A tree of a large report would cost kilobytes for each instruction.
class JsonWriter {
 public:
  using Sink = std::function<void(std::string_view)>;

  /// Without a sink, all of the text is kept for take().
  explicit JsonWriter(Sink sink = {}) : sink_(std::move(sink)) {}

  /// What has been written and not yet given to the sink.
  std::string take() { return std::move(text_); }

  void value(std::string_view text);
  void value(const char* text) { value(std::string_view(text)); }
  void value(bool truth) { token(truth ? "true" : "false"); }
  void value(std::nullptr_t) { token("null"); }
  void value(double number);
  void value(std::integral auto number) { token(std::to_string(number)); }

  /// Starts a member of an object; its value comes next.
  JsonWriter& key(std::string_view name);

  template <class Value>
  void member(std::string_view name, const Value& content) {
    key(name).value(content);
  }

  /// An empty text is written as null.
  void memberOrNull(std::string_view name, std::string_view text) {
    text.empty() ? member(name, nullptr) : member(name, text);
  }

  template <class WriteMembers>
  void object(WriteMembers writeMembers) {
    open('{');
    writeMembers();
    close('}');
  }

  template <class WriteItems>
  void array(WriteItems writeItems) {
    open('[');
    writeItems();
    close(']');
  }

  template <class Items, class WriteItem>
  void array(const Items& items, WriteItem writeItem) {
    array([&] {
      for (const auto& item : items) writeItem(item);
    });
  }

  /// An array with an object for each item.
  template <class Items, class WriteMembers>
  void objects(const Items& items, WriteMembers writeMembers) {
    array(items, [&](const auto& item) { object([&] { writeMembers(item); }); });
  }

 private:
  void token(std::string_view text);
  void open(char bracket);
  void close(char bracket);

  Sink sink_;
  std::string text_;
  bool needsComma_ = false;
};

}  // namespace spillway
