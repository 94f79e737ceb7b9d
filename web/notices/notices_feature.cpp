#include "web/notices/notices_feature.h"

#include <optional>
#include <string>

#include <fmt/format.h>

#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

Look lookOf(Notice::Is notice) {
  switch (notice) {
    case Notice::Is::TextReplaced:
      return {"notice:replaced"};
    case Notice::Is::FileRemoved:
      return {"notice:removed"};
    case Notice::Is::OtherLanguage:
      return {"notice:language", Tone::Warning};
    case Notice::Is::EditResumed:
      return {"notice:resumed"};
    case Notice::Is::NotTyped:
      return {"notice:not-typed"};
    case Notice::Is::NoCode:
      return {"notice:no-code", Tone::Warning};
    case Notice::Is::CodeDiffers:
      return {"notice:code-differs", Tone::Warning};
    case Notice::Is::Violation:
      return {"notice:violation", Tone::Bad};
    case Notice::Is::BadLink:
      break;
  }
  return {"notice:bad-link", Tone::Bad};
}

bool isDismissed(Sheet& sheet) { return sheet.button({"notice:dismiss", "Dismiss"}); }

}  // namespace

void NoticesFeature::describe(Sheet& sheet) {
  const std::string warning = workspace().host().storageWarning();
  if (warning.empty()) isWarningDismissed_ = false;
  // A copy, since a button may take it away.
  if (const std::optional<Notice> notice = workspace().notices().current()) {
    describeNotice(sheet, *notice);
  } else if (!warning.empty() && !isWarningDismissed_) {
    const auto line = sheet.line({"notices"});
    sheet.status(warning, {"notice:unstored", Tone::Warning});
    isWarningDismissed_ = isDismissed(sheet);
  }
}

void NoticesFeature::describeNotice(Sheet& sheet, const Notice& notice) {
  const auto line = sheet.line({"notices"});
  sheet.status(notice.message, lookOf(notice.is));
  if (notice.is == Notice::Is::TextReplaced && sheet.button({"notice:undo", "Bring it back", "Undo does the same."}))
    workspace().undo();
  if (notice.is == Notice::Is::EditResumed && sheet.button({"notice:start", "Start again"})) workspace().startAgain();
  if (notice.is == Notice::Is::FileRemoved && sheet.button({"notice:undo", "Bring it back"})) bringBackLastFile();
  if (notice.is == Notice::Is::OtherLanguage) describeSwitch(sheet, notice);
  if (isDismissed(sheet)) workspace().notices().dismiss();
}

void NoticesFeature::describeSwitch(Sheet& sheet, const Notice& notice) {
  const Command command{.id = "notice:switch",
                        .label = fmt::format("Switch to {}", infoOf(notice.language).title),
                        .isEnabled = indexOf(notice.file) < workspace().document().files().size(),
                        .isPrimary = true};
  if (sheet.button(command)) workspace().setLanguage(notice.file, notice.language);
}

void NoticesFeature::bringBackLastFile() {
  FileSet& files = workspace().document().files();
  if (!files.removed().empty()) files.bringBack(files.removed().size() - 1);
  workspace().catchUp();
}

}  // namespace spillway::web
