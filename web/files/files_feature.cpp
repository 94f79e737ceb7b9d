#include "web/files/files_feature.h"

#include <fmt/format.h>

#include "web/files/files.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void FilesFeature::describe(Sheet& sheet) {
  const auto menu = sheet.menu({"file", "File", "Open, save, and go back to an earlier text"});
  if (!menu) return;
  Host& host = workspace().host();
  if (sheet.pressed() == "file") history_ = host.earlierTexts();
  if (sheet.item({"file:new", "New", "Start with a blank text"}))
    workspace().open(oneFile("", workspace().document().language()));
  if (sheet.item({"file:open", "Open…", host.shortcut("O") + ", or drop files on the page"})) host.chooseFiles(false);
  if (sheet.item({"file:save", "Save", host.shortcut("S")})) saveSource(workspace());
  describeHistory(sheet);
}

void FilesFeature::describeHistory(Sheet& sheet) {
  Host& host = workspace().host();
  sheet.subheading("History");
  sheet.text(host.storageWarning(), {"history:warning", Tone::Warning});
  sheet.text(host.storageLimit(), {"history:limit", Tone::Quiet});
  if (history_.empty())
    return sheet.text("When something replaces your text, that text is kept here.", {"history:empty", Tone::Quiet});
  for (size_t index = 0; index < history_.size(); ++index) {
    const auto& [id, title, detail] = history_[index];
    if (sheet.item({fmt::format("history:{}", index), title, detail})) workspace().open(host.earlierProgram(id));
  }
  if (sheet.item({"history:forget", "Forget these…"})) host.forgetEarlierTexts();
}

}  // namespace spillway::web
