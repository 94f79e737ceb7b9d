#include "core/share/link_coding.h"

#include <array>
#include <cstring>

#include <sodium/utils.h>
#include <uriparser/Uri.h>
#include <zlib.h>

#include "core/base/bits.h"
#include "core/base/limits.h"

namespace spillway {
namespace {

constexpr int kBase64Url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

std::string toBase64Url(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), kBase64Url), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), kBase64Url);
  text.pop_back();
  return text;
}

// The digits may stop anywhere, and the library takes only whole bytes, so the last group is filled with zeros.
std::string fromBase64Url(std::string digits) {
  const size_t wholeBytes = digits.size() * 3 / 4;
  digits.resize(roundUp<size_t>(digits.size(), 4), 'A');
  std::string bytes(digits.size(), '\0');
  sodium_base642bin(reinterpret_cast<uint8_t*>(bytes.data()), bytes.size(), digits.data(), digits.size(), nullptr,
                    nullptr, nullptr, kBase64Url);
  bytes.resize(wholeBytes);
  return bytes;
}

std::string deflated(std::string_view source) {
  uLongf size = compressBound(source.size());
  std::string bytes(size, '\0');
  compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(source.data()), source.size(),
            Z_BEST_COMPRESSION);
  bytes.resize(size);
  return bytes;
}

}  // namespace

// Chat programs take a final `-` or `_` for punctuation. Only a length in threes can give one, and a block that holds
// nothing changes the length.
std::string payloadOf(std::string_view source) {
  constexpr size_t kHeaderBytes = 2;
  constexpr std::string_view kEmptyBlock("\0\0\0\xff\xff", 5);
  std::string bytes = deflated(source);
  const std::string digits = toBase64Url(bytes);
  return isLetterOrDigit(digits.back()) ? digits : toBase64Url(bytes.insert(kHeaderBytes, kEmptyBlock));
}

// One that would inflate to gigabytes stops at the limit.
Payload readPayload(std::string digits) {
  const std::string bytes = fromBase64Url(std::move(digits));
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
  const size_t length = (stream.total_in * 4 + 2) / 3;
  inflateEnd(&stream);
  if (source.size() > limits::kLinkSourceBytes) return {Payload::Is::TooLarge};
  if (status == Z_STREAM_END) return {Payload::Is::Whole, std::move(source), length};
  return {status == Z_BUF_ERROR ? Payload::Is::CutShort : Payload::Is::Damaged};
}

std::string percentEncoded(std::string_view text) {
  std::string encoded(3 * text.size() + 1, '\0');
  encoded.resize(uriEscapeExA(text.data(), text.data() + text.size(), encoded.data(), URI_FALSE, URI_FALSE) -
                 encoded.data());
  return encoded;
}

std::string percentDecoded(std::string_view text) {
  std::string decoded(text);
  uriUnescapeInPlaceA(decoded.data());
  decoded.resize(std::strlen(decoded.c_str()));
  return decoded;
}

}  // namespace spillway
