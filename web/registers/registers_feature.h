#pragma once

#include <memory>
#include <string_view>

#include "web/registers/register_rows.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The flags and the registers at the present step, each register with the variable that it holds. Vectors come first,
/// as lanes, and masks as bits.
class RegistersFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  void follow(RunEvent event) override;

  /// Nothing if the run is paused. Only then may the others be asked.
  std::string_view whyEmpty() const;
  RegisterRows rows() const;
  /// Why the registers stand still, if they do.
  std::string_view remark() const;

 private:
  void describeWriters(Sheet& sheet, const RegisterRows& all);
};

std::unique_ptr<View> viewOf(RegistersFeature& feature);

}  // namespace spillway::web
