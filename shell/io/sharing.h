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

/// Says on standard error if a lesson would give its solution away, and returns whether it would.
bool warnOfLeak(const Sources& sources, const Sources& pinned = {});

/// A link that is fit to hand out, and so has no solution, model or hidden claim. Says so on standard error.
Result<std::string> linkToShare(Link link, std::string_view base);

}  // namespace spillway::shell
