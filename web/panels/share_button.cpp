#include "web/panels/share_button.h"

#include "core/driver/link.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kLabel = "Share";

float contentWidth() { return std::min(px(380), ImGui::GetIO().DisplaySize.x - px(40)); }

void say(const char* landmark, std::string_view text, ImU32 colour) {
  prose(text, colour, contentWidth());
  landmarks::addLastItem(landmark);
}

}  // namespace

float ShareButton::width() { return buttonWidth(kLabel); }

void ShareButton::draw(const Workspace& workspace) {
  if (primaryButton("share", kLabel)) share(workspace);
  if (!ImGui::IsPopupOpen("sharing")) return itemTooltip("Copy a link that holds the whole source");

  ImGui::SetNextWindowPos(ImGui::GetItemRectMax() + px(0, 4), ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("sharing")) return;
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
    say("share:uncopied", "Press " + shortcutName('C') + " to copy the link.", palette().text);
  }

  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::PushFont(fonts().smallCode);
  ImGui::SetNextItemWidth(contentWidth());
  ImGui::InputText("##link", link_.data(), link_.size() + 1,
                   ImGuiInputTextFlags_ReadOnly | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopFont();

  if (isLocal) {
    say("share:local",
        "Its address works only on this machine. Anyone else must paste the link into a playground of their own, or "
        "pass it to spillway on the command line.",
        palette().yellow);
  }
  say("share:privacy", "The source is inside the link. Nothing is sent to a server.", palette().muted);
}

}  // namespace spillway::web
