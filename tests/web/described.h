#pragma once

#include <string>
#include <string_view>

#include "tests/support/compile.h"
#include "tests/web/page.h"
#include "tests/web/sheet_reader.h"

namespace spillway::web {

/// A page, and a reader of what one of its features says.
template <class Described>
struct DescribedPage : TestPage {
  explicit DescribedPage(std::string_view text) : TestPage(text) {}

  void turnTo(std::string_view function) {
    select(InstructionRef{*document().listed()->program().functionNamed(function), 0});
  }

  const inspect::InstructionReport& selectedInstruction() {
    return document().listing()[attention().selectedInstruction()];
  }

  Described& feature = *find<Described>();
  SheetReader reader{[this](Sheet& sheet) { feature.describe(sheet); }};
};

inline std::string inspectedInput(const std::string& name) {
  return testing_support::readProjectFile("tests/inspect/inputs/" + name + ".sir");
}

inline std::string shippedExample(const std::string& name) {
  return testing_support::readProjectFile("assets/examples/" + name + ".sir");
}

}  // namespace spillway::web
