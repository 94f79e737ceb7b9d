#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The listing: each instruction's line, offset, bytes and text, with its notes, and the data behind the code.
class CodeFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  /// One function at a time.
  void describe(Sheet& sheet) override;
  void describeCommands(Sheet& sheet);
  std::string_view whyEmpty() const;

  // These need a function.
  void moveSelection(ptrdiff_t steps);
  void selectWholeFunction();
  /// Selects a call, and opens the panel that shows its safepoint.
  void openSafepoint(InstructionRef call);
  std::string selectedText() const;

 private:
  void describeCopying(Sheet& sheet);
  std::vector<uint8_t> selectedBytes() const;
  void editAsAssembly();
  void describeFunctionChoice(Sheet& sheet);
  void describeBreakpoint(Sheet& sheet);
  void describeInstructions(Sheet& sheet);
  void describeInstruction(Sheet& sheet, InstructionRef at);
  Phrase notesOn(const Sheet& sheet, InstructionRef at);
  void describeData(Sheet& sheet);
};

std::unique_ptr<View> viewOf(CodeFeature& feature);

}  // namespace spillway::web
