#include "core/share/link.h"

#include <algorithm>
#include <set>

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

Result<std::string> unpack(std::string digits, bool isMarred = false) {
  Payload payload = readPayload(std::move(digits));
  if (payload.is == Payload::Is::Whole) return decodeText(std::move(payload.source));
  if (payload.is == Payload::Is::TooLarge) return tooLargeForLink();
  if (payload.is == Payload::Is::Damaged || isMarred) return damagedLink();
  return Failure{"this link is cut short: its end is missing"};
}

Result<std::string> sourceIn(const FoundLink& link) {
  if (link.version.starts_with('0')) return damagedLink();
  if (link.version != kLinkVersion) {
    return Failure{fmt::format("this link is of a later version ({}), which this Spillway cannot read",
                               inQuotes("v" + link.version))};
  }
  return unpack(link.payload, link.isMarred);
}

size_t sizeOfSources(const Link& link) {
  size_t size = link.source.size();
  for (const SourceFile& file : link.others) size += file.text.size();
  return size;
}

std::optional<Failure> addFile(Link& link, std::string_view value) {
  if (link.others.size() + 1 == kMostFiles) return tooManyFiles();
  const size_t colon = value.rfind(':');
  Result<std::string> text = unpack(std::string(colon == std::string_view::npos ? "" : value.substr(colon + 1)));
  if (!text) return text.failure();
  std::string name = printable(value.substr(0, colon));
  const Language language = languageOfFile(name).value_or(Language::Sir);
  link.others.push_back({std::move(name), language, std::move(*text)});
  return sizeOfSources(link) > limits::kLinkSourceBytes ? std::optional(tooLargeForLink()) : std::nullopt;
}

std::optional<Failure> addKey(Link& link, std::string key, std::string value) {
  if (key == "with") return addFile(link, value);
  if (key == "lang") {
    const Result<Language> language = languageNamed(value);
    if (!language) return Failure{"this link cannot be opened, since " + language.error()};
    link.language = *language;
  } else if (!key.empty()) {
    link.view.emplace_back(std::move(key), std::move(value));
  }
  return std::nullopt;
}

/// Without its folders, which are the sender's own affair. Only its ending says what language it is in.
std::string nameInLink(const SourceFile& file, std::set<std::string>& taken) {
  std::string name = file.name.substr(file.name.rfind('/') + 1);
  if (languageOfFile(name).value_or(Language::Sir) != file.language) name += infoOf(file.language).endings[0];
  while (!taken.insert(name).second) name.insert(0, "other-");
  return name;
}

Result<Link> contentOf(const FoundLink& found) {
  Result<std::string> source = sourceIn(found);
  if (!source) return source.failure();
  Link link{std::move(*source)};
  for (std::string_view rest = found.view; !rest.empty();) {
    std::string_view value = takeUpTo(rest, "&");
    std::string key = percentDecoded(takeUpTo(value, "="));
    if (const std::optional<Failure> failure = addKey(link, std::move(key), percentDecoded(value))) return *failure;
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

Link Link::to(const Sources& sources) {
  const SourceFile& first = sources[FileId{}];
  return {.source = first.text, .language = first.language, .others = {sources.begin() + 1, sources.end()}};
}

Sources Link::sources(std::string firstName) const {
  Sources all = oneFile(source, language, std::move(firstName));
  for (const SourceFile& file : others) all.add(file);
  return all;
}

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
  if (sizeOfSources(link) > limits::kLinkSourceBytes) return tooLargeForLink();
  std::string text = fmt::format("{}#v{}={}", takeUpTo(base, "#"), kLinkVersion, payloadOf(link.source));
  if (link.language != Language::Sir) text.append("&lang=").append(nameOf(link.language));
  std::set<std::string> names;
  for (const SourceFile& file : link.others)
    text += fmt::format("&with={}:{}", percentEncoded(nameInLink(file, names)), payloadOf(file.text));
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
