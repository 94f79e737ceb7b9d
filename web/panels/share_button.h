#pragma once

#include <cstdint>
#include <string>

#include "web/model/host.h"
#include "web/model/workspace.h"

namespace spillway::web {

/// Copies the link or the HTML that embeds it, and says who will be able to open it.
class ShareButton {
 public:
  static float width();
  void draw(Workspace& workspace, const Host& host);

  /// A browser says only later whether it took the text.
  void clipboardAnswered(bool accepted) { copy_ = accepted ? Copy::Done : Copy::Refused; }

 private:
  enum class Copy : uint8_t { Asked, Done, Refused };

  void share(Workspace& workspace);
  void copy(std::string text);
  void drawLink(const Host& host);

  std::string link_;
  std::string copied_;  // the link, or its HTML
  std::string failure_;
  bool omitsSolution_ = false;
  Copy copy_ = Copy::Asked;
};

}  // namespace spillway::web
