#include <utility>

#include <fmt/format.h>

#include "web/parts/views.h"
#include "web/sharing/sharing.h"
#include "web/sharing/sharing_feature.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

constexpr std::string_view kShareLabel = "Share";

float contentWidth() { return widthInMenu(380); }

void say(const std::string& landmark, std::string_view text, ImU32 colour) {
  prose(landmark, text, colour, contentWidth());
}

class ShareButton final : public ControlView {
 public:
  explicit ShareButton(SharingFeature& feature) : feature_(feature) {}

  float width(const Workspace&) const override { return buttonWidth(kShareLabel); }
  void draw(Workspace& workspace) override;

 private:
  void share(Workspace& workspace);
  void copy(std::string text);
  void drawLink(const Host& host);

  SharingFeature& feature_;
  std::string link_;
  std::string copied_;  // the link, or its HTML
  std::string failure_;
  std::vector<LinkRemark> remarks_;
  uint64_t revision_ = 0;  // of the text in the link
};

}  // namespace

void ShareButton::draw(Workspace& workspace) {
  if (primaryButton("share", kShareLabel)) share(workspace);
  if (!beginPopover("sharing")) return itemTooltip("Copy a link that holds the whole source, the run and its step");
  // A dropped file or the browser's Back can change the text under an open menu.
  if (workspace.document().editor().buffer().revision() != revision_) ImGui::CloseCurrentPopup();
  if (failure_.empty()) {
    drawLink(workspace.host());
  } else {
    say("share:failed", failure_, palette().red);
  }
  endMenu();
}

void ShareButton::share(Workspace& workspace) {
  workspace.catchUp();
  const Result<std::string> link = workspace.link();
  link_ = link ? *link : "";
  failure_ = link ? "" : "No link: " + link.error() + ".";
  remarks_ = remarksOnLink(workspace);
  revision_ = workspace.document().editor().buffer().revision();
  if (link) copy(link_);
  ImGui::OpenPopup("sharing");
}

void ShareButton::copy(std::string text) {
  copied_ = std::move(text);
  feature_.awaitClipboard();
  ImGui::SetClipboardText(copied_.c_str());
}

void ShareButton::drawLink(const Host& host) {
  const std::string_view what = copied_ == link_ ? "link" : "HTML";
  if (feature_.isCopied()) {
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

std::unique_ptr<View> viewOf(SharingFeature& feature) { return std::make_unique<ShareButton>(feature); }

}  // namespace spillway::web
