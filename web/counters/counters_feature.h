#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "web/sheet/part.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The counters at the present step. Each leads to the instructions that raise it, and to the steps that do.
class CountersFeature final : public Feature {
 public:
  static constexpr std::string_view kMeaningOfAllocations =
      "Each object that compiled code allocates raises just one of the four below.";

  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override { return mayCount_; }
  void textOpened(From) override { textEdited(); }
  void textEdited() override;
  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;

  /// Nothing if there are counts to show, as there are, all zero, before a run.
  std::string_view whyEmpty() const;
  Counters counts() const;
  /// What the counts are of.
  std::string_view scope() const;

  static Command seekCommand(Counter counter, Direction direction);
  void seek(Counter counter, Direction direction);
  /// Selects the next instruction that can raise it, if any can.
  void selectNextSite(Counter counter);

 private:
  void describeCounter(Sheet& sheet, Counter counter, uint64_t count);
  std::string countText(uint64_t count) const;

  bool mayCount_ = false;
};

std::unique_ptr<View> viewOf(CountersFeature& feature);

}  // namespace spillway::web
