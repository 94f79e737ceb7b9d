#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "web/sharing/sharing.h"
#include "web/workspace/host.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Copies the link or the HTML that embeds it, and says who will be able to open it.
class ShareButton {
 public:
  static float width();
  void draw(Workspace& workspace, const Host& host, const course::Lesson* lesson);

  /// A browser says only later whether it took the text.
  void clipboardAnswered(bool accepted) { copy_ = accepted ? Copy::Done : Copy::Refused; }

 private:
  enum class Copy : uint8_t { Asked, Done, Refused };

  void share(Workspace& workspace, const course::Lesson* lesson);
  void copy(std::string text);
  void drawLink(const Host& host);

  std::string link_;
  std::string copied_;  // the link, or its HTML
  std::string failure_;
  std::vector<LinkRemark> remarks_;
  uint64_t revision_ = 0;  // of the text in the link
  Copy copy_ = Copy::Asked;
};

}  // namespace spillway::web
