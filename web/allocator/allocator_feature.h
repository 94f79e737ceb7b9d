#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "web/allocator/board.h"
#include "web/allocator/hand.h"
#include "web/allocator/sweep.h"
#include "web/allocator/walk.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// Steps through what the register allocator did to the function in view, or has the user colour its graph.
class AllocatorFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  std::string_view whyEmpty() const;

  // These need there to be no reason for emptiness.
  /// The parts "controls" and "alloc:place".
  void describeControls(Sheet& sheet);
  /// All that goes beside the picture.
  void describeMoment(Sheet& sheet);
  const AllocatorWalk& walk();
  bool isByHand();
  bool showsBoard() { return isByHand() || walk().isColouring(); }
  const Board& board();
  const Sweep& sweep();
  /// Changes with the picture.
  uint64_t revision() const { return revision_; }
  void pick(inspect::NodeId node);

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void textOpened(From from) override;

 private:
  /// What the user has done, which holds for one function.
  struct Doings {
    std::string function;
    size_t place = 0;
    bool isByHand = false;
    HandChoices choices;
  };

  bool isOwn() const { return doings_.function == function().name; }
  /// For a change, after which all that follows from them is worked out again.
  Doings& change();
  void catchUp();
  void setUpBoard();
  size_t roundByHand() const;

  void describeSteps(Sheet& sheet);
  void describeHandControls(Sheet& sheet);
  void describeStack(Sheet& sheet);
  void describeExtent(Sheet& sheet);
  void describeSweep(Sheet& sheet);
  void describePalette(Sheet& sheet);
  void describeOutcome(Sheet& sheet);
  void describeNodes(Sheet& sheet);

  Doings doings_;
  inspect::NodeId picked_ = kNo<inspect::NodeId>;
  RegisterClass classByHand_ = RegisterClass::General;

  FunctionKey key_;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  bool isBehind_ = true;
  uint64_t revision_ = 0;
  std::optional<AllocatorWalk> walk_;
  Board board_;
  Sweep sweep_;
  HandOutcome outcome_;
};

std::unique_ptr<View> viewOf(AllocatorFeature& feature);

}  // namespace spillway::web
