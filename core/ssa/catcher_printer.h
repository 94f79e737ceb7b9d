#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>

#include "core/program/program.h"
#include "core/ssa/call_text.h"

namespace spillway::ssa {

/// Writes out what lets one call catch several classes. Inlining can put a call under any number of handlers, and in
/// the text a call has one. So the callee is wrapped in a function for each class, which throws what it catches on in a
/// carrier. That has a field for each class, and the call catches the carrier.
class CatcherPrinter {
 public:
  CatcherPrinter(std::string_view function, const program::Program& program) : function_(function), program_(program) {}

  /// The call to make instead.
  WrittenCall wrap(WrittenCall call, std::span<const Type> classes);

  /// The carrier's class, once something has been wrapped.
  const std::string& carrier() const { return carrier_; }
  std::string fieldFor(Type caught) const { return "as." + program_.nameOf(caught); }

  /// The class and the functions, to stand after the function that needs them.
  std::string finish() const;

 private:
  std::string printWrapper(const Prototype& own, const std::string& call, Type caught);
  std::string unusedName();

  std::string_view function_;
  const program::Program& program_;
  std::unordered_set<std::string_view> programsNames_;
  uint32_t nextNumber_ = 0;
  std::string carrier_;
  std::set<Type> carried_;
  std::map<std::pair<std::string, Type>, std::string>
      wrappers_;  // by all their text but their names, and what they catch
  std::string text_;
};

}  // namespace spillway::ssa
