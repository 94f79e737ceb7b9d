#include <string>
#include <utility>

#include <fmt/format.h>

#include "web/app/exports.h"
#include "web/lessons/lessons_feature.h"
#include "web/platform/source_values.h"
#include "web/sharing/sharing.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {
namespace {

using emscripten::val;

Document& documentOf(Playground& page) { return page.workspace.document(); }
Origin originOf(bool isTyped) { return isTyped ? Origin::Typed : Origin::Opened; }

std::string sourceOf(Playground& page) { return documentOf(page).editor().text(); }
double shownRevisionOf(Playground& page) { return static_cast<double>(documentOf(page).editor().buffer().revision()); }
val filesOf(Playground& page) { return valueOf(documentOf(page).sources()); }
double sourceRevisionOf(Playground& page) { return static_cast<double>(documentOf(page).revision()); }
std::string savedViewOf(Playground& page) { return page.workspace.view(); }
std::string handoutOf(Playground& page) { return page.workspace.find<LessonsFeature>()->storedHandout(); }

std::string viewStateOf(Playground& page) {
  std::string state;
  for (const auto& [key, value] : viewKeysOf(page.workspace)) state += fmt::format("&{}={}", key, value);
  return state;
}

val draftObject(const Workspace& workspace, Draft draft) {
  const bool isStock = workspace.isStock(draft.sources);
  // So that a lone text is stored just as it was before files had names.
  if (SourceFile& first = draft.sources[FileId{}]; first.name == defaultFileName(first.language)) first.name.clear();
  val object = val::object();
  object.set("files", valueOf(draft.sources));
  object.set("isStock", isStock);
  object.set("isTyped", draft.origin == Origin::Typed && !isStock);
  return object;
}

val presentDraft(Playground& page) {
  return draftObject(page.workspace, {documentOf(page).sources(), documentOf(page).project().origin()});
}

val takeLeftDrafts(Playground& page) {
  val drafts = val::array();
  for (Draft& draft : documentOf(page).project().takeLeftDrafts())
    drafts.call<void>("push", draftObject(page.workspace, std::move(draft)));
  return drafts;
}

void openProgram(Playground& page, const val& files, bool isTyped) {
  page.workspace.open(sourcesFrom(files), originOf(isTyped));
}

bool isLinkToOpen(Playground& page, const std::string& text, const std::string& lineBefore) {
  return opensAsLink(text, lineBefore, documentOf(page).language());
}

bool openLinkText(Playground& page, const std::string& link) { return page.workspace.openLink(link); }

void resumeDraft(Playground& page, const val& files, bool isTyped, const std::string& savedView) {
  page.workspace.resume({sourcesFrom(files), originOf(isTyped)}, savedView);
}

void offerStartOf(Playground& page, std::string link) { page.workspace.offerStart(std::move(link)); }

// A notice may offer to bring back a text that is now gone.
void forgetEdits(Playground& page) {
  documentOf(page).project().forgetEdits();
  page.workspace.notices().dismiss();
}

}  // namespace

void exportKeeping(const PlaygroundClass& exported) {
  exported.function("source", &sourceOf)
      .function("shownRevision", &shownRevisionOf)
      .function("files", &filesOf)
      .function("sourceRevision", &sourceRevisionOf)
      .function("view", &savedViewOf)
      .function("viewState", &viewStateOf)
      .function("handedOutGoal", &handoutOf)
      .function("draft", &presentDraft)
      .function("takeLeftDrafts", &takeLeftDrafts)
      .function("open", &openProgram)
      .function("isLink", &isLinkToOpen)
      .function("openLink", &openLinkText)
      .function("resume", &resumeDraft)
      .function("offerStart", &offerStartOf)
      .function("forgetEdits", &forgetEdits);
}

}  // namespace spillway::web
