#pragma once

#include <array>
#include <memory>
#include <set>
#include <string>
#include <string_view>

#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The 33 machine kinds. Those of the function in view are marked.
class KindsFeature final : public FunctionFeature {
 public:
  static constexpr std::array<std::string_view, 8> kColumns = {"kind",   "type",     "bytes",  "lanes",
                                                               "scalar", "register", "letter", "from"};

  using FunctionFeature::FunctionFeature;

  static std::array<std::string, kColumns.size()> factsOn(Kind kind);

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;

  std::set<Kind> usedKinds() const;
};

std::unique_ptr<View> viewOf(KindsFeature& feature);

}  // namespace spillway::web
