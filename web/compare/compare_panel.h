#pragma once

#include <memory>
#include <optional>

#include "web/compare/compare_feature.h"
#include "web/compare/comparison.h"
#include "web/document/function_key.h"
#include "web/parts/selection_follower.h"
#include "web/parts/views.h"

namespace spillway::web {

class ComparePanel final : public PanelView {
 public:
  explicit ComparePanel(CompareFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override;

 private:
  struct Key {
    FunctionKey now;
    std::shared_ptr<const Compilation> pinned;
    decode::Syntax syntax = decode::Syntax::Intel;

    bool operator==(const Key&) const = default;
  };

  void follow(const Workspace& workspace);
  void drawRows(Workspace& workspace, const ImRect& area);

  CompareFeature& feature_;
  Key key_;
  std::optional<Comparison> comparison_;  // none if the pinned text lacks the function
  SelectionFollower follower_;
};

}  // namespace spillway::web
