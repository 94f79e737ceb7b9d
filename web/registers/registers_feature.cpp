#include "web/registers/registers_feature.h"

#include <string>
#include <vector>

#include <fmt/format.h>

#include "web/run/run_sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

Phrase withChange(const Phrase& value, bool hasChanged) {
  return hasChanged ? value + toned(Tone::Accent, ", changed") : value;
}

void describeRegisters(Sheet& sheet, const RegisterRows& all) {
  const auto table = sheet.table("Registers", {"Register", "Holds", "Value"});
  for (const std::vector<RegisterRow>* rows : {&all.withLanes, &all.scalars}) {
    for (const RegisterRow& row : *rows) {
      const Phrase value =
          row.lanes.empty() ? phraseForValue(row.reading) : asCode(fmt::format("[{}]", fmt::join(row.lanes, ", ")));
      sheet.row({asCode(row.name), phraseForHolder(row.reading), withChange(value, row.hasChanged)},
                {.name = "register:" + row.name});
    }
  }
}

void describeFlags(Sheet& sheet, const std::vector<FlagRow>& flags) {
  const auto table = sheet.table("Flags", {"Flag", "Value", "Meaning"});
  for (const FlagRow& flag : flags)
    sheet.row(
        {asCode(flag.name), withChange(flag.isDefined() ? flag.value : "undefined", flag.hasChanged), flag.meaning});
}

}  // namespace

void RegistersFeature::describe(Sheet& sheet) {
  if (!whyEmpty().empty()) return sheet.text(whyEmpty(), {.tone = Tone::Quiet});
  const RegisterRows all = rows();
  sheet.text(remark(), {.tone = Tone::Quiet});
  describeRegisters(sheet, all);
  describeFlags(sheet, all.flags);
  const auto commands = sheet.line();
  describeHexadecimal(sheet, workspace().run(), "hex");
  describeWriters(sheet, all);
}

void RegistersFeature::describeWriters(Sheet& sheet, const RegisterRows& all) {
  const auto menu = sheet.menu({"writer", "Who wrote a register?", "Go to the step that last wrote it"});
  if (!menu) return;
  for (const std::vector<RegisterRow>* rows : {&all.withLanes, &all.scalars}) {
    for (const RegisterRow& row : *rows) {
      if (sheet.item({"writer:" + row.name, row.name})) return workspace().run().steer().seekLastWrite(row.state.reg);
    }
  }
}

bool RegistersFeature::hasSomethingToSay() const { return workspace().run().session() != nullptr; }

void RegistersFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) workspace().panels().suggest("registers");
  if (event == RunEvent::Ended) workspace().panels().close("registers");
}

std::string_view RegistersFeature::whyEmpty() const {
  return whyNotPaused(workspace().run(), "Step through a call to see the registers and the flags.");
}

RegisterRows RegistersFeature::rows() const {
  return {*workspace().run().paused(), workspace().run().showsHexadecimal()};
}

std::string_view RegistersFeature::remark() const {
  const bool isInterpreting = workspace().run().paused()->now().vm().isInterpreting();
  return isInterpreting ? "The interpreter is running. The registers wait for compiled code." : "";
}

}  // namespace spillway::web
