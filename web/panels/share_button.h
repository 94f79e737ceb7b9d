#pragma once

#include <cstdint>
#include <string>

#include "web/model/workspace.h"

namespace spillway::web {

/// Copies the link, and says who will be able to open it.
class ShareButton {
 public:
  static float width();
  void draw(const Workspace& workspace);

  /// A browser says only later whether it took the text.
  void clipboardAnswered(bool accepted) { copy_ = accepted ? Copy::Done : Copy::Refused; }

 private:
  enum class Copy : uint8_t { Asked, Done, Refused };

  void share(const Workspace& workspace);
  void drawLink(bool isLocal);

  std::string link_;
  std::string failure_;
  Copy copy_ = Copy::Asked;
};

}  // namespace spillway::web
