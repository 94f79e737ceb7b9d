#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "web/results/result_entries.h"
#include "web/results/visit_search.h"
#include "web/sheet/part.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The compiler's messages, and then the tests. Each leads to its place in the source.
class ResultsFeature final : public Feature {
 public:
  /// For when there are no entries.
  std::string invitation() const;

  using Feature::Feature;

  void describe(Sheet& sheet) override;
  /// The button "stop", while tests are running.
  void describeStop(Sheet& sheet);
  std::string_view title() const override;
  void textEdited() override;
  Progress workUntil(Clock::time_point deadline) override;
  void follow(RunEvent event) override;

  std::vector<ResultEntry> entries() const;
  /// Whether its line is one of the text as it is now. If not, `goTo` and `stepThrough` do nothing.
  bool isCurrent(const ResultEntry& entry) const;
  void goTo(const ResultEntry& entry);
  static Command stepCommand(const ResultEntry& test);
  void stepThrough(const ResultEntry& test);

 private:
  void describeMessage(Sheet& sheet, const ResultEntry& entry);
  void describeClaim(Sheet& sheet, const ResultEntry& entry);
  Phrase linkToLine(const Sheet& sheet, const ResultEntry& entry, const std::string& words);

  std::optional<VisitSearch> search_;
  bool coversVariables_ = false;
};

std::unique_ptr<View> viewOf(ResultsFeature& feature);

}  // namespace spillway::web
