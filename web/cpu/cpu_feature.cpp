#include "web/cpu/cpu_feature.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/course/lesson.h"
#include "core/share/link.h"
#include "web/cpu/cpu_table.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::string commandThatTests(Sources sources, const Host& host) {
  for (SourceFile& file : sources) file.text = course::withoutSolution(file.text);
  const Result<std::string> link = writeLink(Link::to(sources), host.linkBase());
  return link ? fmt::format("spillway test {}", quotedForShell(*link)) : "";
}

std::string tallyOf(const CpuAnswer& answer) {
  const auto hasPassed = [](const CpuResult& result) { return result.verdict.is == Verdict::Is::Passed; };
  return fmt::format("{} of {} passed on {}", std::count_if(answer.results.begin(), answer.results.end(), hasPassed),
                     answer.results.size(), answer.cpu);
}

}  // namespace

Command CpuFeature::runCommand() {
  return {"cpu", "Run on my CPU", "Run the tests on the real processor, and time them"};
}

void CpuFeature::describe(Sheet& sheet) {
  const Command run = runCommand();
  const auto menu = sheet.menu(run);
  if (!menu) return;
  if (sheet.pressed() == run.id) ask();
  describeOutcome(sheet, /*isNarrow=*/true);
}

void CpuFeature::describeOutcome(Sheet& sheet, bool isNarrow) {
  const auto outcome = sheet.group({.name = "cpu:outcome"});
  describeState(sheet, isNarrow);
  if (!workspace().host().hasServer() || !hasTests()) return;
  const auto buttons = sheet.line();
  if (sheet.button({.id = "cpu:stop", .label = "Stop the run", .isEnabled = isWaiting()})) stop();
  if (sheet.button({"cpu:again", "Run again"})) ask();
}

void CpuFeature::describeState(Sheet& sheet, bool isNarrow) {
  if (state_ == State::Waiting)
    return sheet.status("Running on the CPU…", {.name = "cpu:waiting", .tone = Tone::Quiet, .isBusy = true});
  if (workspace().document().hasErrors()) return sheet.status("The source has errors.", {.name = "cpu:nothing"});
  if (!hasTests())
    return sheet.status("Add a test first, such as " + asCode(workspace().document().sampleTest()) + ".",
                        {.name = "cpu:nothing"});
  if (isOutdated()) return sheet.status("The text has changed since then.", {.name = "cpu:outdated"});
  if (!workspace().host().hasServer())
    return describeCommand(sheet, "A page cannot run machine code by itself. This command runs the tests on your CPU:");
  if (state_ == State::Stopped) return sheet.status("The run was stopped.", {.name = "cpu:stopped"});
  if (answer_) describeAnswer(sheet, *answer_, isNarrow);
}

void CpuFeature::describeAnswer(Sheet& sheet, const CpuAnswer& answer, bool isNarrow) {
  if (!answer.failure.empty()) {
    sheet.status(answer.failure, {.name = "cpu:refused", .tone = Tone::Bad});
    return describeCommand(sheet, "This command runs the same tests without the server:");
  }
  sheet.status(strong(tallyOf(answer)), {.name = "cpu:name:" + answer.cpu});
  const TestResults& tests = workspace().document().tests();
  isNarrow ? describeCpuList(sheet, answer, tests) : describeCpuTable(sheet, answer, tests);
  describeTiming(sheet, answer);
}

void CpuFeature::describeCommand(Sheet& sheet, std::string_view lead) {
  if (command_.empty()) return sheet.status(withCode("Save the source in a file, and run `spillway test FILE`."));
  sheet.text(lead, {.name = "cpu:command"});
  sheet.copyable("The command", command_);
  const auto line = sheet.line();
  if (sheet.button({"cpu:copy", "Copy the command"})) workspace().host().copy(command_);
  if (isCommandCopied_)
    sheet.status("It is copied. Paste it into a terminal.", {.name = "cpu:copied", .tone = Tone::Good});
}

bool CpuFeature::hasTests() const {
  const Document& document = workspace().document();
  return !document.hasErrors() && !document.compilation()->claims().tests.empty();
}

bool CpuFeature::isOutdated() const {
  const Document& document = workspace().document();
  return document.isBehind() ? document.sources() != sources_ : document.compilation()->sources() != sources_;
}

void CpuFeature::ask() {
  workspace().catchUp();
  showsOutcome_ = true;
  const Pinner* pinner = workspace().find<Pinner>();
  const Sources pinned = pinner != nullptr ? pinner->pinnedSources() : Sources();
  if (isWaiting() && !isOutdated() && pinned == pinned_) return;
  stop();
  state_ = State::Idle;
  if (!hasTests()) return;

  Host& host = workspace().host();
  sources_ = workspace().document().sources();
  pinned_ = pinned;
  answer_.reset();
  command_ = commandThatTests(sources_, host);
  isCommandCopied_ = false;
  if (host.hasServer()) {
    state_ = State::Waiting;
    host.runOnCpu(sources_, pinned_);
  } else if (!command_.empty()) {
    host.copy(command_);
  }
}

void CpuFeature::stop() {
  if (state_ != State::Waiting) return;
  state_ = State::Stopped;
  workspace().host().stopCpu();
}

void CpuFeature::receive(CpuAnswer answer) {
  if (state_ != State::Waiting) return;
  state_ = State::Idle;
  answer.pinned = pinned_;
  answer_ = std::move(answer);
}

const CpuAnswer* CpuFeature::answer() const { return answer_ && !isOutdated() ? &*answer_ : nullptr; }

void CpuFeature::textOpened(From) {
  stop();
  showsOutcome_ = false;
}

}  // namespace spillway::web
