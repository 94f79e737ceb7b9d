#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "web/help/search.h"
#include "web/reference/manual.h"
#include "web/workspace/feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The reference of the language and the keys. It shows a topic, or else what was searched for, or else its contents.
class HelpFeature final : public Feature, public Guide {
 public:
  static constexpr const char* kSearchField = "help:search";

  using Feature::Feature;

  /// Shows it, with the keys in its search field. If they are there already, it closes.
  void callUp();
  void openFirstTopic() override;
  /// Differs for each thing that it can show.
  std::string pageName() const;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override { return isOpen_; }
  bool supplies(const Sources& sources) const override;

 private:
  void turnTo(const manual::Topic& topic);
  void open();
  void close();
  void search(std::string query);
  void describeControls(Sheet& sheet);
  void describeHits(Sheet& sheet);
  void describeBlocks(Sheet& sheet, const manual::Topic& topic, std::span<const manual::Block* const> blocks);
  void describeExample(Sheet& sheet, const manual::Topic& topic, const manual::Block& example);

  bool isOpen_ = false;
  const manual::Topic* topic_ = nullptr;
  std::string query_;
  std::vector<HelpHit> hits_;
};

std::unique_ptr<View> viewOf(HelpFeature& feature);

/// The button of the top bar.
class HelpButtonFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
};

std::unique_ptr<View> viewOf(HelpButtonFeature& feature);

}  // namespace spillway::web
