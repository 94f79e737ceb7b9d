#include "web/passes/passes_feature.h"

#include <fmt/format.h>

#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

// They are chosen by this name, as a pass is by its own.
constexpr std::string_view kDecisions = "decisions";

bool mayDecide(const Document& document) { return document.listed()->options().opt >= 2; }

Phrase signedLine(const DiffLine& line) {
  if (line.is == DiffLine::Is::Kept) return fmt::format("  {}\n", line.text);
  const bool isAdded = line.is == DiffLine::Is::Added;
  return toned(isAdded ? Tone::Good : Tone::Bad, fmt::format("{} {}\n", isAdded ? '+' : '-', line.text));
}

}  // namespace

std::string PassesFeature::whyEmpty() const {
  return whyNotCompiled("The optimiser's passes over a function are shown here.", "the optimiser has not seen it.");
}

void PassesFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why);
  introduce(sheet, "its way through the optimiser, at " + level());
  describeSteps(sheet);
  sheet.text(idlePasses(), {.tone = Tone::Quiet});
  if (sheet.toggle({"decisions", "Show " + counted(function().remarks.size(), "decision")}, showsDecisions()))
    showsDecisions() ? showStep(history().chosen()) : showDecisions();
  showsDecisions() ? describeDecisions(sheet) : describeDifference(sheet);
}

bool PassesFeature::hasSomethingToSay() const { return hasFunction() && mayDecide(workspace().document()); }

const PassHistory& PassesFeature::history() {
  history_.follow(workspace().document().listed(), functionId());
  history_.chooseByName(chosen_);
  return history_;
}

std::string PassesFeature::level() const {
  return fmt::format("opt={}", workspace().document().listed()->options().opt);
}

std::string PassesFeature::idlePasses() {
  const std::vector<std::string>& names = history().idlePasses();
  return names.empty() ? "" : fmt::format("no change: {}", fmt::join(names, ", "));
}

std::string_view PassesFeature::whyNoDecisions() const {
  return mayDecide(workspace().document()) ? "There was nothing to decide here."
                                           : "The passes that make decisions run at opt=2.";
}

bool PassesFeature::showsDecisions() const { return chosen_ == kDecisions; }

void PassesFeature::showDecisions() { chosen_ = kDecisions; }

void PassesFeature::showStep(size_t step) {
  chosen_ = history().steps()[step].name;
  history_.choose(step);
}

void PassesFeature::selectDecision(const Remark& remark) {
  workspace().attention().select({Subject::Is::Line, functionId(), remark.line.number()});
  if (workspace().document().isListingCurrent()) workspace().attention().revealLine(remark.line);
}

void PassesFeature::writeKeys(ViewKeys& keys) const {
  if (workspace().panels().isOpen("passes") && !chosen_.empty()) keys.emplace_back("pass", chosen_);
}

void PassesFeature::readKeys(const Link& link) { chosen_ = link["pass"]; }

void PassesFeature::describeSteps(Sheet& sheet) {
  const std::vector<PassReport>& steps = history().steps();
  const auto table = sheet.table("The passes that changed it", {"Pass", "Node size", "Real bytes"}, {.name = "steps"});
  for (size_t index = 0; index < steps.size(); ++index) {
    const PassReport& step = steps[index];
    const std::string id = fmt::format("step={}", index);
    sheet.row(
        {action(id, step.name), std::to_string(step.nodeSize), step.codeSize ? std::to_string(*step.codeSize) : ""},
        {.isCurrent = !showsDecisions() && index == history_.chosen()});
    if (sheet.pressed() == id) showStep(index);
  }
}

void PassesFeature::describeDecisions(Sheet& sheet) {
  const std::vector<Remark>& remarks = function().remarks;
  if (remarks.empty()) return sheet.text(whyNoDecisions());
  const auto [first, end] = sheet.page("decisions", remarks.size());
  const auto table = sheet.table("The decisions", {"Line", "Decision", "Pass"});
  for (size_t index = first; index < end; ++index) {
    const Remark& remark = remarks[index];
    const std::string id = fmt::format("decision={}", index);
    sheet.row({action(id, fmt::format("line {}", remark.line.number())), remark.text, remark.pass});
    if (sheet.pressed() == id) selectDecision(remark);
  }
}

void PassesFeature::describeDifference(Sheet& sheet) {
  const std::vector<DiffLine>& diff = history().diff();
  const std::string& name = history_.steps()[history_.chosen()].name;
  sheet.heading(history_.chosen() == 0 ? "The IR " + name : "The IR after " + name);
  const auto [first, end] = sheet.page("difference", diff.size(), history_.firstChange());
  Phrase lines;
  for (size_t index = first; index < end; ++index) lines += signedLine(diff[index]);
  sheet.code(lines, {.name = "difference"});
}

}  // namespace spillway::web
