#pragma once

#include <string>
#include <string_view>

#include "core/share/link.h"

namespace spillway::shell {

/// Where `serve` listens unless that is taken.
constexpr int kUsualPort = 8642;

/// The playground that links point at.
struct LinkBase {
  /// Starts from $SPILLWAY_BASE.
  LinkBase();

  std::string published;  // empty if there is none

  /// That, or else where `serve` would be.
  std::string address() const;
};

/// A link that is fit to hand out, and so has no lesson's solution. Says on standard error what it did about one.
Result<std::string> linkToShare(Link link, std::string_view base);

}  // namespace spillway::shell
