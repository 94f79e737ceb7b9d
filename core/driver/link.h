#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.h"

namespace spillway {

/// What a link holds: `BASE#v1=PAYLOAD&key=value`.
struct Link {
  std::string source;
  std::vector<std::pair<std::string, std::string>> view;  // in order; the values are escaped in the link, not here

  /// The value of a view key, or empty.
  std::string_view operator[](std::string_view key) const;
};

/// Whether a text is meant as a link, even one that is damaged or of a later version. Source text is never taken for
/// one.
bool isLink(std::string_view text);

/// Fails for a source above the limit. Any fragment of `base` is dropped.
Result<std::string> writeLink(const Link& link, std::string_view base);

/// Reads a link on any base, or just its fragment from the `#` on.
Result<Link> readLink(std::string_view text);

/// Whether a link on this base opens only on the machine that made it: it is loopback, or a file.
bool isLocalBase(std::string_view base);

}  // namespace spillway
