#include "web/panels/share_button.h"

#include "core/driver/link.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kLabel = "Share";

float contentWidth() { return std::min(px(380), ImGui::GetIO().DisplaySize.x - px(40)); }

void say(const char* landmark, std::string_view text, ImU32 colour) { prose(landmark, text, colour, contentWidth()); }

}  // namespace

float ShareButton::width() { return buttonWidth(kLabel); }

void ShareButton::draw(const Workspace& workspace) {
  if (primaryButton("share", kLabel)) share(workspace);
  if (!beginPopover("sharing")) return itemTooltip("Copy a link that holds the whole source, the run and its step");
  if (failure_.empty()) {
    drawLink(isLocalBase(workspace.linkBase()));
  } else {
    say("share:failed", failure_, palette().red);
  }
  endMenu();
}

void ShareButton::share(const Workspace& workspace) {
  const Result<std::string> link = workspace.link();
  link_ = link ? *link : "";
  failure_ = link ? "" : "No link: " + link.error() + ".";
  copy_ = Copy::Asked;
  if (link) ImGui::SetClipboardText(link_.c_str());
  ImGui::OpenPopup("sharing");
}

void ShareButton::drawLink(bool isLocal) {
  if (copy_ == Copy::Done) {
    say("share:copied", "The link is copied.", palette().green);
  } else {
    say("share:uncopied", "Press " + shortcutName("C") + " to copy the link.", palette().text);
  }

  copyField(link_, contentWidth());
  if (isLocal) {
    say("share:local",
        "Its address works only on this machine. Anyone else must paste the link into a playground of their own, or "
        "pass it to spillway on the command line.",
        palette().yellow);
  }
  say("share:privacy", "The source is inside the link. Nothing is sent to a server.", palette().muted);
}

}  // namespace spillway::web
