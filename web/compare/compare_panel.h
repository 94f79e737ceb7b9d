#pragma once

#include <memory>
#include <optional>

#include "web/compare/comparison.h"
#include "web/document/function_key.h"
#include "web/parts/selection_follower.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The function in view beside its pinned self: their sizes, instructions and frames.
class ComparePanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  struct Key {
    FunctionKey now;
    std::shared_ptr<const Compilation> pinned;
    decode::Syntax syntax = decode::Syntax::Intel;

    bool operator==(const Key&) const = default;
  };

  void follow(const Workspace& workspace);
  void drawRows(Workspace& workspace, const ImRect& area);

  Key key_;
  std::optional<Comparison> comparison_;  // none if the pinned text lacks the function
  SelectionFollower follower_;
};

}  // namespace spillway::web
