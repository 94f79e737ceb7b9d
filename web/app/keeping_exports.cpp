#include <string>
#include <utility>

#include <fmt/format.h>

#include "web/app/exports.h"
#include "web/lessons/lessons_feature.h"
#include "web/sharing/sharing.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {
namespace {

using emscripten::val;

Editor& editorOf(Playground& page) { return page.workspace.document().editor(); }
Origin originOf(bool isTyped) { return isTyped ? Origin::Typed : Origin::Opened; }

std::string sourceOf(Playground& page) { return editorOf(page).text(); }
double sourceRevisionOf(Playground& page) { return static_cast<double>(editorOf(page).buffer().revision()); }
std::string savedViewOf(Playground& page) { return page.workspace.view(); }
std::string handoutOf(Playground& page) { return page.workspace.find<LessonsFeature>()->storedHandout(); }

std::string viewStateOf(Playground& page) {
  std::string state;
  for (const auto& [key, value] : viewKeysOf(page.workspace)) state += fmt::format("&{}={}", key, value);
  return state;
}

val draftObject(const Workspace& workspace, const std::string& text, Origin origin) {
  const bool isStock = workspace.isStock(text);
  val draft = val::object();
  draft.set("text", text);
  draft.set("isStock", isStock);
  draft.set("isTyped", origin == Origin::Typed && !isStock);
  return draft;
}

val presentDraft(Playground& page) {
  return draftObject(page.workspace, editorOf(page).text(), editorOf(page).origin());
}

val takeLeftDrafts(Playground& page) {
  val drafts = val::array();
  for (const auto& [text, origin] : editorOf(page).takeLeftTexts())
    drafts.call<void>("push", draftObject(page.workspace, text, origin));
  return drafts;
}

void openText(Playground& page, const std::string& text, bool isTyped) { page.workspace.open(text, originOf(isTyped)); }

bool isLinkToOpen(Playground&, const std::string& text, const std::string& lineBefore) {
  return opensAsLink(text, lineBefore);
}

bool openLinkText(Playground& page, const std::string& link) { return page.workspace.openLink(link); }

void resumeDraft(Playground& page, std::string text, bool isTyped, const std::string& savedView) {
  page.workspace.resume({std::move(text), originOf(isTyped)}, savedView);
}

void offerStartOf(Playground& page, std::string link) { page.workspace.offerStart(std::move(link)); }

// A notice may offer to bring back a text that is now gone.
void forgetEdits(Playground& page) {
  editorOf(page).forgetEdits();
  page.workspace.notices().dismiss();
}

}  // namespace

void exportKeeping(const PlaygroundClass& exported) {
  exported.function("source", &sourceOf)
      .function("sourceRevision", &sourceRevisionOf)
      .function("view", &savedViewOf)
      .function("viewState", &viewStateOf)
      .function("handedOutGoal", &handoutOf)
      .function("draft", &presentDraft)
      .function("takeLeftDrafts", &takeLeftDrafts)
      .function("open", &openText)
      .function("isLink", &isLinkToOpen)
      .function("openLink", &openLinkText)
      .function("resume", &resumeDraft)
      .function("offerStart", &offerStartOf)
      .function("forgetEdits", &forgetEdits);
}

}  // namespace spillway::web
