#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace spillway::web {

enum class KeyHolder : uint8_t {
  Source,
  Find,
  Listing,  // and the run, if there is one. It takes no text
  Field,    // any other that takes text. Each has a name
};

/// Who has the keys. Exactly one has them at any time, and web/app/key_routing.h has the rule for which.
class Keys {
 public:
  bool areWith(KeyHolder holder) const { return holder_ == holder; }
  bool areWithField(std::string_view name) const { return areWith(KeyHolder::Field) && field_ == name; }
  /// Whether their holder lies in the source's panel, and so works on the editor's selection.
  bool areAtSource() const { return areWith(KeyHolder::Source) || areWith(KeyHolder::Find); }

  void giveTo(KeyHolder holder) { holder_ = holder; }
  void giveToField(std::string_view name) {
    holder_ = KeyHolder::Field;
    field_ = name;
  }

  /// Whether this frame's keys are for it to read: it held them when they came, and no menu or command took them.
  bool goTo(KeyHolder holder) const { return areDelivered_ && reader_ == holder; }
  bool goToField(std::string_view name) const { return goTo(KeyHolder::Field) && readingField_ == name; }
  bool goToSourcePanel() const { return goTo(KeyHolder::Source) || goTo(KeyHolder::Find); }

  /// At the start of a frame.
  void deliver(bool areLeftForHolder) {
    areDelivered_ = areLeftForHolder;
    reader_ = holder_;
    readingField_ = field_;
  }

 private:
  KeyHolder holder_ = KeyHolder::Source;
  std::string field_;

  bool areDelivered_ = false;
  KeyHolder reader_ = KeyHolder::Source;
  std::string readingField_;
};

}  // namespace spillway::web
