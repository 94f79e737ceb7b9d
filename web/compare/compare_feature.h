#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "web/compare/compared_times.h"
#include "web/compare/comparison.h"
#include "web/compare/pin.h"
#include "web/workspace/function_feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The function in view beside its pinned self: their sizes, times, instructions and frames.
class CompareFeature final : public FunctionFeature, public Pinner {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  void describeCommands(Sheet& sheet);
  void describeTimes(Sheet& sheet);
  bool hasSomethingToSay() const override { return pin_.has_value(); }

  /// Null unless there is a pin, and it has the function in view.
  const Comparison* comparison(bool isOneColumn);
  std::string whyEmpty() const;
  // These need a comparison. Each gives the options in which one side differs from the other.
  std::string pinnedOptions() const;
  std::string presentOptions() const;

  const std::optional<Pin>& pin() const { return pin_; }
  void pinListing() override;
  Sources pinnedSources() const override;

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
  void textOpened(From) override { pin_.reset(); }

 private:
  struct Key {
    FunctionKey now;
    std::shared_ptr<const Compilation> pinned;
    decode::Syntax syntax = decode::Syntax::Intel;
    bool isOneColumn = false;

    bool operator==(const Key&) const = default;
  };

  void describeRows(Sheet& sheet, std::string_view id, std::string_view title, std::span<const Comparison::Row> rows);

  std::optional<Pin> pin_;
  Key key_;
  std::optional<Comparison> comparison_;
  ComparedTimes times_;
};

std::unique_ptr<View> viewOf(CompareFeature& feature);

}  // namespace spillway::web
