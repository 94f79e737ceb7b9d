#include "web/welcome/welcome_feature.h"

#include <utility>

#include "web/sheet/sheet.h"
#include "web/workspace/roles.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

constexpr const char* kWelcomedKey = "welcomed";

bool isFirstVisit(const Host& host) {
  return !host.isEmbedded() && host.recall(kWelcomedKey).empty() && host.earlierTexts().empty();
}

}  // namespace

WelcomeFeature::WelcomeFeature(Workspace& workspace)
    : Feature(workspace), startText_(workspace.document().editor().text()), isShown_(isFirstVisit(workspace.host())) {}

void WelcomeFeature::describe(Sheet& sheet) {
  sheet.text(strong("Source") + " is a program in Spillway's own small language, or in another from its menu; " +
                 strong("Machine code") + " is the x86-64 instructions that it becomes as you type; and " +
                 strong("Frame") + " is the memory that its function uses on the stack.",
             {.name = "welcome:text"});
  const auto buttons = sheet.line({.name = "welcome:buttons"});
  if (sheet.button({.id = "welcome:lesson", .label = "Start lesson 1", .isPrimary = true}))
    workspace().find<Tutor>()->openFirstLesson();
  if (sheet.button({"welcome:help", "The language", "Open Help at a first program"}))
    workspace().find<Guide>()->openFirstTopic();
  if (sheet.button({"welcome:close", "Close", "Lessons and Help stay in the top bar"})) close();
}

// A reload opens the same text again.
void WelcomeFeature::textOpened(From from) {
  if (from == From::Link || workspace().document().editor().text() != startText_) close();
}

void WelcomeFeature::close() {
  if (std::exchange(isShown_, false)) workspace().host().remember(kWelcomedKey, "1");
}

}  // namespace spillway::web
