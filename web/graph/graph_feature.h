#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "web/graph/flow_graph.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The control flow graph of the machine code of the function in view.
class GraphFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;

  /// Why there is no graph to show, or nothing.
  std::string whyEmpty();

  // These need a function.
  const FlowGraph& graph();
  Subject subjectFor(uint32_t block);
  bool isLit(uint32_t block);
  bool hasRunIn(uint32_t block);

 private:
  void describeBlock(Sheet& sheet, uint32_t index);

  FunctionKey key_;
  FlowGraph graph_;
};

std::unique_ptr<View> viewOf(GraphFeature& feature);

}  // namespace spillway::web
