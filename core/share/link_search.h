#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spillway {

/// What stands after a link's `#`, without what mail, chat or a web page has done to it.
struct FoundLink {
  std::string version;
  std::string payload;
  std::string view;  // "&step=3", still escaped
  bool isWhole = false;
  bool isMarred = false;  // a character that no payload has stands in the middle of it

  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  bool isInComment = false;

  /// A link without a base, which reads as this one does.
  std::string fragment() const;
};

/// Every link in a text, in order, even those that are damaged. One that is its own caption counts once.
std::vector<FoundLink> findLinks(std::string_view text);

/// The links that a message is about: not those in comments, nor the copies that quoting and markup make.
std::vector<FoundLink> distinctLinks(std::vector<FoundLink> links);

/// Whether a line, from its first character that is no space, is a comment. A link without a base is none.
bool isCommentLine(std::string_view line);

}  // namespace spillway
