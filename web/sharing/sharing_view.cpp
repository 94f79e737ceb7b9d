#include "web/sharing/sharing_view.h"

#include <utility>

#include <fmt/format.h>

#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kShareLabel = "Share";

float contentWidth() { return widthInMenu(380); }

void say(const std::string& landmark, std::string_view text, ImU32 colour) {
  prose(landmark, text, colour, contentWidth());
}

}  // namespace

float ShareButton::width() { return buttonWidth(kShareLabel); }

void ShareButton::draw(Workspace& workspace, const Host& host, const course::Lesson* lesson) {
  if (primaryButton("share", kShareLabel)) share(workspace, lesson);
  if (!beginPopover("sharing")) return itemTooltip("Copy a link that holds the whole source, the run and its step");
  // A dropped file or the browser's Back can change the text under an open menu.
  if (workspace.document.editor().buffer().revision() != revision_) ImGui::CloseCurrentPopup();
  if (failure_.empty()) {
    drawLink(host);
  } else {
    say("share:failed", failure_, palette().red);
  }
  endMenu();
}

void ShareButton::share(Workspace& workspace, const course::Lesson* lesson) {
  workspace.catchUp();
  const Result<std::string> link = workspace.link();
  link_ = link ? *link : "";
  failure_ = link ? "" : "No link: " + link.error() + ".";
  remarks_ = remarksOnLink(workspace, lesson);
  revision_ = workspace.document.editor().buffer().revision();
  if (link) copy(link_);
  ImGui::OpenPopup("sharing");
}

void ShareButton::copy(std::string text) {
  copied_ = std::move(text);
  copy_ = Copy::Asked;
  ImGui::SetClipboardText(copied_.c_str());
}

void ShareButton::drawLink(const Host& host) {
  const std::string_view what = copied_ == link_ ? "link" : "HTML";
  if (copy_ == Copy::Done) {
    say("share:copied", fmt::format("The {} is copied.", what), palette().green);
  } else {
    say("share:uncopied", fmt::format("Press {} to copy the {}.", shortcutName("C"), what), palette().text);
  }

  copyField(copied_, contentWidth());
  if (button("share:link", "Copy the link")) copy(link_);
  ImGui::SameLine();
  if (button("share:embed", "Copy an iframe to embed")) copy(host.embedCode(link_));
  for (const auto& [topic, text, isWarning] : remarks_)
    say("share:" + topic, text, isWarning ? palette().yellow : palette().text);
  say("share:privacy", "The source is inside the link. Nothing is sent to a server.", palette().muted);
}

}  // namespace spillway::web
