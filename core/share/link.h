#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.h"
#include "core/base/sources.h"

namespace spillway {

/// What a link holds: `BASE#v1=PAYLOAD&lang=gas&with=NAME:PAYLOAD&key=value`.
struct Link {
  std::string source;
  std::vector<std::pair<std::string, std::string>> view;  // in order; the values are escaped in the link, not here
  Language language = Language::Sir;
  std::vector<SourceFile> others;  // the program's further files

  static Link to(const Sources& sources);
  /// A link does not name its first file.
  Sources sources(std::string firstName = {}) const;

  /// The value of a view key, or empty.
  std::string_view operator[](std::string_view key) const;
};

/// Whether a text has a line that opens a function.
bool looksLikeProgram(std::string_view text);

/// Whether a text carries a link, as a mail or a web page may, even one that is damaged or of a later version. A
/// program or a comment that mentions one does not.
bool holdsLink(std::string_view text);

/// Whether it also starts with that link, so that it can be meant as nothing else.
bool isLink(std::string_view text);

/// The link ends in a letter or a digit. Fails for sources above the limit. Any fragment of `base` is dropped.
Result<std::string> writeLink(const Link& link, std::string_view base);

/// Reads the one link that a text holds, on any base or none.
Result<Link> readLink(std::string_view text);

/// Whether a link on this base opens only on the machine that made it: it is loopback, or a file.
bool isLocalBase(std::string_view base);

}  // namespace spillway
