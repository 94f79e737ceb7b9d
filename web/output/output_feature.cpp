#include "web/output/output_feature.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "web/document/words.h"
#include "web/run/program_traits.h"
#include "web/run/run_sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

// A run may print 16 MiB. Earlier output is a step back away.
constexpr size_t kMostBytesShown = size_t{64} * 1024;

std::vector<std::string_view> lastLinesOf(std::string_view output) {
  if (output.size() > kMostBytesShown) {
    output.remove_prefix(output.size() - kMostBytesShown);
    if (const size_t cut = output.find('\n'); cut < output.size() - 1) output.remove_prefix(cut + 1);
  }
  return linesOf(output);
}

void describeLines(Sheet& sheet, const std::vector<std::string_view>& all, std::string_view page,
                   std::string_view name) {
  const auto [first, end] = sheet.page(std::string(page), all.size(), all.size() - 1);
  std::string text;
  for (size_t line = first; line < end; ++line) text += (line == first ? "" : "\n") + printable(all[line]);
  sheet.code(text, {.name = name});
}

size_t bytesPrintedBy(const DebugSession& session) {
  return session.now().output().size() + session.now().vm().errors().size();
}

}  // namespace

void OutputFeature::describeInput(Sheet& sheet) {
  Runner& run = workspace().run();
  if (!mayRead_ && run.input().empty()) return;
  std::string input(run.input());
  const Sheet::Typed typed = sheet.field(
      {"input", "Standard input", R"(What the call reads. Write \n to end a line, and press Enter to start)"}, input);
  if (typed.isEdited) run.setInput(input);
  if (typed.isEntered) run.start(run.call());
}

void OutputFeature::describe(Sheet& sheet) {
  describeInput(sheet);
  if (!whyEmpty().empty()) return sheet.text(whyEmpty(), {.tone = Tone::Quiet});
  if (const std::vector<std::string_view> all = lines(); !all.empty()) {
    sheet.text(fmt::format("Printed, {}:", extent()), {.tone = Tone::Quiet});
    describeLines(sheet, all, "output", "printed");
  }
  if (const std::vector<std::string_view> all = errorLines(); !all.empty()) {
    sheet.text(kErrorsHeading, {.tone = Tone::Quiet});
    describeLines(sheet, all, "errors", "printed:errors");
  }
}

bool OutputFeature::hasSomethingToSay() const {
  return mayRead_ || (mayPrint_ && workspace().run().session() != nullptr);
}

void OutputFeature::textEdited() {
  mayPrint_ = mayPrint(workspace().document());
  mayRead_ = mayRead(workspace().document());
}

void OutputFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) seenSize_ = 0;
  if (event != RunEvent::Arrived) return;
  const size_t size = bytesPrintedBy(*workspace().run().session());
  if (std::exchange(seenSize_, size) != size) workspace().panels().suggest("output");
}

std::string_view OutputFeature::whyEmpty() const {
  const Runner& run = workspace().run();
  if (!run.paused()) return whyNotPaused(run, "Step through a call to see what it prints.");
  return bytesPrintedBy(*run.paused()) == 0 ? "Nothing has been printed up to this step." : "";
}

std::vector<std::string_view> OutputFeature::lines() const {
  return lastLinesOf(workspace().run().paused()->now().output());
}

std::vector<std::string_view> OutputFeature::errorLines() const {
  return lastLinesOf(workspace().run().paused()->now().vm().errors());
}

std::string OutputFeature::extent() const {
  const size_t size = workspace().run().paused()->now().output().size();
  return size > kMostBytesShown ? fmt::format("the end of {} bytes", withCommas(size)) : "up to this step";
}

}  // namespace spillway::web
