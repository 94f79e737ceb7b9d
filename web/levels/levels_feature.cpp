#include "web/levels/levels_feature.h"

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

std::string LevelsFeature::whyEmpty() const {
  return whyNotCompiled("A function's code for each x86-64 level is shown here.",
                        "its code is the same for every CPU.");
}

void LevelsFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why);
  introduce(sheet, "its code for each x86-64 level");
  for (size_t number = 0; number < Levels::kNames.size(); ++number) describeLevel(sheet, number);
}

// The levels differ in little but their vector registers, which floats use too.
bool LevelsFeature::hasSomethingToSay() const {
  const auto isInVectorRegisters = [](Type type) { return isFloat(type) || isVectorOrMask(type); };
  return hasFunction() && usesTypeThat(isInVectorRegisters, workspace().document().listed()->program());
}

const Levels::Level& LevelsFeature::level(size_t number) {
  const Document& document = workspace().document();
  return levels_.of(document.listed(), functionId(), document.syntax())[number];
}

bool LevelsFeature::isChosen(size_t number) const {
  return static_cast<size_t>(workspace().document().compilation()->options().cpu) == number;
}

Command LevelsFeature::commandToChoose(size_t number) {
  return {.id = fmt::format("level:{}", Levels::kNames[number]),
          .label = fmt::format("Set cpu={}", Levels::kNames[number]),
          .isEnabled = level(number).function.has_value()};
}

void LevelsFeature::choose(size_t number) {
  if (commandToChoose(number).isEnabled) workspace().setOption("cpu", Levels::kNames[number]);
}

void LevelsFeature::describeLevel(Sheet& sheet, size_t number) {
  const std::string title = fmt::format("{}, with {}", Levels::kNames[number], Levels::kEncodings[number]);
  sheet.heading(isChosen(number) ? title + ", as now" : title);
  if (sheet.button(commandToChoose(number))) choose(number);
  const Levels::Level& shown = level(number);
  if (!shown.function) return sheet.text(shown.refusal, {.tone = Tone::Warning});

  sheet.text(shown.size());
  const std::vector<inspect::InstructionReport>& instructions = shown.function->instructions;
  const auto [first, end] = sheet.page(Levels::kNames[number], instructions.size());
  const auto table = sheet.table("The code for " + title, {"Line", "Instruction", "Bytes"});
  for (const inspect::InstructionReport& instruction : std::span(instructions).subspan(first, end - first))
    sheet.row({std::to_string(instruction.line.number()), asCode(instruction.text),
               asCode(hexOf(shown.function->bytesOf(instruction)))});
}

}  // namespace spillway::web
