#pragma once

#include <string>

#include "web/parts/views.h"

/// The parts of the top bar that belong to no feature.
namespace spillway::web {

/// Folded, it is left out.
class Logo final : public ControlView {
 public:
  void fold(bool isRoomShort) override { isShown_ = !isRoomShort; }
  float width(const Workspace& workspace) const override;
  void draw(Workspace& workspace) override;

 private:
  bool isShown_ = true;
};

/// How the text stands: "2 errors", "3 passed". Folded, it is only an icon.
class Summary final : public ControlView {
 public:
  void fold(bool isRoomShort) override { hasWords_ = !isRoomShort; }
  float width(const Workspace& workspace) const override;
  void draw(Workspace& workspace) override;

 private:
  bool hasWords_ = true;
};

/// Takes the text of an embedded page to a tab of its own.
class OpenInFull final : public ControlView {
 public:
  float width(const Workspace& workspace) const override;
  void draw(Workspace& workspace) override;

 private:
  void open(Workspace& workspace);
  void explainRefusal() const;

  std::string link_;
};

}  // namespace spillway::web
