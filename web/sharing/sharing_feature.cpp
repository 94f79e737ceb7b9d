#include "web/sharing/sharing_feature.h"

#include <fmt/format.h>

#include "web/sharing/sharing.h"
#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void SharingFeature::describe(Sheet& sheet) {
  const auto menu = sheet.menu({.id = "share",
                                .label = "Share",
                                .hint = "Copy a link that holds the whole source, the run and its step",
                                .isPrimary = true});
  if (!menu) return;
  const bool isOpening = sheet.pressed() == "share";
  // A dropped file or the browser's Back can change the text under an open menu.
  if (isOpening || revision_ != workspace().document().revision()) makeLink();
  if (!link_) return sheet.status("No link: " + link_.error() + ".", {"share:failed", Tone::Bad});
  if (isOpening) copy(*link_);
  describeLink(sheet);
}

void SharingFeature::clipboardAnswered(bool isAccepted) {
  if (clipboard_ == Clipboard::Asked) clipboard_ = isAccepted ? Clipboard::HasIt : Clipboard::LacksIt;
}

void SharingFeature::makeLink() {
  workspace().catchUp();
  link_ = workspace().link();
  remarks_ = remarksOnLink(workspace());
  revision_ = workspace().document().revision();
  offered_ = link_ ? *link_ : "";
  clipboard_ = Clipboard::LacksIt;
}

void SharingFeature::copy(const std::string& text) {
  offered_ = text;
  clipboard_ = Clipboard::Asked;
  workspace().host().copy(text);
}

void SharingFeature::describeLink(Sheet& sheet) {
  const Host& host = workspace().host();
  const bool isLink = offered_ == *link_;
  const std::string_view what = isLink ? "link" : "HTML";
  if (clipboard_ == Clipboard::HasIt) {
    sheet.status(fmt::format("The {} is copied.", what), {"share:copied", Tone::Good});
  } else {
    sheet.status(fmt::format("Press {} to copy the {}.", host.shortcut("C"), what),
                 {.name = "share:uncopied", .isBusy = clipboard_ == Clipboard::Asked});
  }
  sheet.copyable(isLink ? "Link" : "HTML to embed", offered_);
  if (const auto buttons = sheet.line()) {
    if (sheet.button({"share:link", "Copy the link"})) copy(*link_);
    if (sheet.button({"share:embed", "Copy an iframe to embed"})) copy(host.embedCode(*link_));
  }
  for (const auto& [topic, text, isWarning] : remarks_)
    sheet.status(text, {"share:" + topic, isWarning ? Tone::Warning : Tone::Plain});
  sheet.text("The source is inside the link. Nothing is sent to a server.", {"share:privacy", Tone::Quiet});
}

}  // namespace spillway::web
