#include "core/share/link.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/share/link_coding.h"
#include "core/share/link_search.h"

namespace spillway {
namespace {

constexpr std::string_view kLinkVersion = "1";

Failure tooLargeForLink() {
  return {fmt::format("a link's source may be at most {} MiB", limits::kLinkSourceBytes / limits::kMebibyte)};
}

Failure damagedLink() { return {"this link is damaged: part of it has been changed"}; }

std::string_view takeUpTo(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

Result<std::string> sourceIn(const FoundLink& link) {
  if (link.version.starts_with('0')) return damagedLink();
  if (link.version != kLinkVersion) {
    return Failure{fmt::format("this link is of a later version ({}), which this Spillway cannot read",
                               inQuotes("v" + link.version))};
  }
  Payload payload = readPayload(link.payload);
  if (payload.is == Payload::Is::Whole) return decodeText(std::move(payload.source));
  if (payload.is == Payload::Is::TooLarge) return tooLargeForLink();
  if (payload.is == Payload::Is::Damaged || link.isMarred) return damagedLink();
  return Failure{"this link is cut short: its end is missing"};
}

Result<Link> contentOf(const FoundLink& found) {
  Result<std::string> source = sourceIn(found);
  if (!source) return source.failure();
  Link link{std::move(*source)};
  for (std::string_view rest = found.view; !rest.empty();) {
    std::string_view value = takeUpTo(rest, "&");
    std::string key = percentDecoded(takeUpTo(value, "="));
    if (!key.empty()) link.view.emplace_back(std::move(key), percentDecoded(value));
  }
  return link;
}

bool opensFunction(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  const size_t keyword = std::min(line.find("func "), line.find("func\t"));
  const size_t parameters = line.find('(', keyword);
  return parameters != std::string_view::npos && (keyword == 0 || line.find('{', parameters) != std::string_view::npos);
}

}  // namespace

std::string_view Link::operator[](std::string_view key) const {
  const auto found = std::find_if(view.begin(), view.end(), [&](const auto& entry) { return entry.first == key; });
  return found == view.end() ? std::string_view() : found->second;
}

bool looksLikeProgram(std::string_view text) {
  while (!text.empty()) {
    std::string line(takeUpTo(text, "\r\n"));
    std::transform(line.begin(), line.end(), line.begin(), asciiLower);
    if (opensFunction(line)) return true;
  }
  return false;
}

bool holdsLink(std::string_view text) { return !looksLikeProgram(text) && !distinctLinks(findLinks(text)).empty(); }

bool isLink(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  std::string_view rest = text.substr(std::min(text.find_first_not_of(" \t\r\n>"), text.size()));
  const bool hasCaption = rest.starts_with('[') && rest.find("](") < rest.find('\n');
  const std::string_view firstWord = takeUpTo(rest, kSpaces);
  const bool isOneWord = rest.find_first_not_of(kSpaces) == std::string_view::npos;
  const bool startsLikeLink = firstWord.find("://") != std::string_view::npos || firstWord.starts_with("#v");
  return (isOneWord || startsLikeLink || hasCaption) && holdsLink(text);
}

Result<std::string> writeLink(const Link& link, std::string_view base) {
  if (link.source.size() > limits::kLinkSourceBytes) return tooLargeForLink();
  std::string text = fmt::format("{}#v{}={}", takeUpTo(base, "#"), kLinkVersion, payloadOf(link.source));
  for (const auto& [key, value] : link.view)
    text += fmt::format("&{}{}{}", percentEncoded(key), value.empty() ? "" : "=", percentEncoded(value));
  // A chat program would leave a last mark out of the link.
  if (!isLetterOrDigit(text.back())) text.replace(text.size() - 1, 1, fmt::format("%{:02X}", int{text.back()}));
  return text;
}

Result<Link> readLink(std::string_view text) {
  const std::vector<FoundLink> all = findLinks(text);
  if (all.empty()) return Failure{"this link holds no program: it is cut short before '#v1='"};
  const std::vector<FoundLink> links = distinctLinks(all);
  if (links.size() > 1)
    return Failure{fmt::format("there are {} links here, and only one can be opened", links.size())};
  return contentOf(links.empty() ? all[0] : links[0]);
}

bool isLocalBase(std::string_view base) {
  const size_t schemeEnd = base.find("://");
  if (schemeEnd == std::string_view::npos || equalsIgnoringCase(base.substr(0, schemeEnd), "file")) return true;
  const std::string_view rest = base.substr(schemeEnd + 3);
  const std::string_view host = rest.substr(0, rest.find_first_of(":/?#"));
  const bool isLoopbackNumber =
      host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string_view::npos;
  return isLoopbackNumber || equalsIgnoringCase(host, "localhost") || host.ends_with(".localhost") ||
         rest.starts_with("[::1]");
}

}  // namespace spillway
