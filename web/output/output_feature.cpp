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

}  // namespace

void OutputFeature::describe(Sheet& sheet) {
  if (!whyEmpty().empty()) return sheet.text(whyEmpty(), {.tone = Tone::Quiet});
  sheet.text(fmt::format("Printed, {}:", extent()), {.tone = Tone::Quiet});
  const std::vector<std::string_view> all = lines();
  const auto [first, end] = sheet.page("output", all.size(), all.size() - 1);
  std::string text;
  for (size_t line = first; line < end; ++line) text += (line == first ? "" : "\n") + printable(all[line]);
  sheet.code(text, {.name = "printed"});
}

bool OutputFeature::hasSomethingToSay() const { return mayPrint_ && workspace().run().session() != nullptr; }

void OutputFeature::textEdited() { mayPrint_ = mayPrint(workspace().document()); }

void OutputFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) seenSize_ = 0;
  if (event != RunEvent::Arrived) return;
  const size_t size = workspace().run().session()->now().output().size();
  if (std::exchange(seenSize_, size) != size) workspace().panels().suggest("output");
}

std::string_view OutputFeature::whyEmpty() const {
  const Runner& run = workspace().run();
  if (!run.paused()) return whyNotPaused(run, "Step through a call to see what it prints.");
  return run.paused()->now().output().empty() ? "Nothing has been printed up to this step." : "";
}

std::vector<std::string_view> OutputFeature::lines() const {
  std::string_view output = workspace().run().paused()->now().output();
  if (output.size() > kMostBytesShown) {
    output.remove_prefix(output.size() - kMostBytesShown);
    if (const size_t cut = output.find('\n'); cut < output.size() - 1) output.remove_prefix(cut + 1);
  }
  return linesOf(output);
}

std::string OutputFeature::extent() const {
  const size_t size = workspace().run().paused()->now().output().size();
  return size > kMostBytesShown ? fmt::format("the end of {} bytes", withCommas(size)) : "up to this step";
}

}  // namespace spillway::web
