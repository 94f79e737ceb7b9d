#include "core/driver/link.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <fmt/format.h>
#include <zlib.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"

namespace spillway {
namespace {

constexpr std::string_view kBase64Url = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kVersion = "1";

std::string toBase64Url(std::string_view bytes) {
  std::string text;
  uint32_t bits = 0;
  unsigned count = 0;
  for (const char byte : bytes) {
    bits = bits << 8 | static_cast<uint8_t>(byte);
    for (count += 8; count >= 6; count -= 6) text += kBase64Url[bits >> (count - 6) & 63];
  }
  if (count > 0) text += kBase64Url[bits << (6 - count) & 63];
  return text;
}

std::optional<std::string> fromBase64Url(std::string_view text) {
  std::string bytes;
  uint32_t bits = 0;
  unsigned count = 0;
  for (const char digit : text.substr(0, text.find_last_not_of('=') + 1)) {
    const size_t value = kBase64Url.find(digit);
    if (value == std::string_view::npos) return std::nullopt;
    bits = bits << 6 | static_cast<uint32_t>(value);
    for (count += 6; count >= 8; count -= 8) bytes += static_cast<char>(bits >> (count - 8));
  }
  return bytes;
}

std::string percentEncoded(std::string_view text) {
  std::string encoded;
  for (const char byte : text) {
    const bool isPlain = kBase64Url.find(byte) != std::string_view::npos;
    encoded += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<uint8_t>(byte));
  }
  return encoded;
}

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    uint8_t byte = 0;
    const bool isEscape = text.size() >= 3 && text[0] == '%' &&
                          std::from_chars(text.data() + 1, text.data() + 3, byte, 16).ptr == text.data() + 3;
    decoded += isEscape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(isEscape ? 3 : 1);
  }
  return decoded;
}

Failure tooLarge() {
  return {fmt::format("a link's source may be at most {} MiB", limits::kLinkSourceBytes / limits::kMebibyte)};
}

Failure damaged() { return {"this link is damaged: part of it has been changed"}; }

std::string compressed(std::string_view source) {
  uLongf size = compressBound(source.size());
  std::string bytes(size, '\0');
  compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(source.data()), source.size(),
            Z_BEST_COMPRESSION);
  bytes.resize(size);
  return bytes;
}

// A payload that would inflate to gigabytes stops at the limit.
Result<std::string> inflated(std::string_view bytes) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  inflateInit(&stream);
  std::string source;
  std::array<char, 4096> piece{};
  int status = Z_OK;
  while (status == Z_OK && source.size() <= limits::kLinkSourceBytes) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    source.append(piece.data(), piece.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (source.size() > limits::kLinkSourceBytes) return tooLarge();
  if (status == Z_BUF_ERROR) return Failure{"this link is cut short: its end is missing"};
  if (status != Z_STREAM_END) return damaged();
  return source;
}

/// The text without what mail and chat add: wrapped lines, brackets around it, a full stop after it.
std::string unwrapped(std::string_view text) {
  std::string link;
  std::copy_if(text.begin(), text.end(), std::back_inserter(link),
               [](char c) { return kSpaces.find(c) == std::string_view::npos; });
  link.erase(link.find_last_not_of(">)]\"'.,;") + 1);
  link.erase(0, link.find_first_not_of("<([\"'"));
  return link;
}

/// The digits of a fragment that starts like `v1=`, or is cut off before its `=`.
std::string_view versionOf(std::string_view fragment) {
  if (!fragment.starts_with('v')) return {};
  const size_t end = std::min(fragment.find_first_not_of("0123456789", 1), fragment.size());
  return end == fragment.size() || fragment[end] == '=' ? fragment.substr(1, end - 1) : std::string_view();
}

std::string fragmentOf(std::string_view link) {
  if (const size_t hash = link.find('#'); hash != std::string_view::npos) {
    const std::string_view fragment = link.substr(hash + 1);
    return versionOf(fragment).empty() ? percentDecoded(fragment) : std::string(fragment);
  }
  const size_t escapedHash = link.rfind("%23v");
  return escapedHash == std::string_view::npos ? "" : percentDecoded(link.substr(escapedHash + 3));
}

std::string_view takeUpTo(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace

std::string_view Link::operator[](std::string_view key) const {
  const auto found = std::find_if(view.begin(), view.end(), [&](const auto& entry) { return entry.first == key; });
  return found == view.end() ? std::string_view() : found->second;
}

bool isLink(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  // A program that quotes a link in a comment has a space or a second line of its own before or after it.
  const std::string_view firstWord = text.substr(0, text.find_first_of(kSpaces));
  const std::string link = unwrapped(text);
  const bool startsLikeComment = firstWord.starts_with(';') || firstWord.starts_with("//") || firstWord == "#";
  const bool isOneWord = text.find_first_not_of(kSpaces, firstWord.size()) == std::string_view::npos;
  const bool startsLikeLink = firstWord.find("://") != std::string_view::npos || isOneWord;
  if (startsLikeComment || !startsLikeLink || (!isOneWord && link.find('{') != std::string::npos)) return false;
  return !versionOf(fragmentOf(link)).empty();
}

Result<std::string> writeLink(const Link& link, std::string_view base) {
  if (link.source.size() > limits::kLinkSourceBytes) return tooLarge();
  std::string text = fmt::format("{}#v{}={}", takeUpTo(base, '#'), kVersion, toBase64Url(compressed(link.source)));
  for (const auto& [key, value] : link.view) text += fmt::format("&{}={}", percentEncoded(key), percentEncoded(value));
  return text;
}

Result<Link> readLink(std::string_view text) {
  const std::string fragment = fragmentOf(unwrapped(text));
  const std::string_view version = versionOf(fragment);
  if (version.empty()) return Failure{"this link holds no program: it is cut short before '#v1='"};
  if (version.starts_with('0')) return damaged();
  if (version != kVersion) {
    return Failure{fmt::format("this link is of a later version ({}), which this Spillway cannot read",
                               inQuotes(fmt::format("v{}", version)))};
  }
  std::string_view rest = fragment;
  takeUpTo(rest, '=');
  const std::optional<std::string> payload = fromBase64Url(percentDecoded(takeUpTo(rest, '&')));
  if (!payload) return damaged();
  Result<std::string> source = inflated(*payload);
  if (!source) return source.failure();
  Link link{decodeText(std::move(*source))};
  while (!rest.empty()) {
    std::string_view value = takeUpTo(rest, '&');
    const std::string_view key = takeUpTo(value, '=');
    link.view.emplace_back(percentDecoded(key), percentDecoded(value));
  }
  return link;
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
