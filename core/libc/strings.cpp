// <string.h>. A function that glibc has a checking relative of is written as that, and given unlimited room.

#include <algorithm>
#include <bitset>
#include <cstring>

#include "core/libc/binding.h"
#include "core/libc/characters.h"

namespace spillway::libc {
namespace {

Address memmoveWithin(Call& call, Address to, Address from, uint64_t size, uint64_t room) {
  call.expectRoom(size, room);
  call.copy(to, from, size);
  return to;
}

// Compilers copy a struct onto itself with memcpy, so every library allows that. An overrun is the likelier mistake,
// and may look like an overlap, so it is found first.
Address memcpyWithin(Call& call, Address to, Address from, uint64_t size, uint64_t room) {
  memmoveWithin(call, to, from, size, room);
  if (to != from) call.expectApart(to, size, from, size);
  return to;
}

Address memsetWithin(Call& call, Address to, uint8_t byte, uint64_t size, uint64_t room) {
  call.expectRoom(size, room);
  call.fill(to, byte, size);
  return to;
}

Address stpcpyWithin(Call& call, Address to, Address from, uint64_t room) {
  const uint64_t length = call.lengthOf(from);
  memmoveWithin(call, to, from, length + 1, room);
  call.expectApart(to, length + 1, from, length + 1);
  return to + length;
}

Address strcpyWithin(Call& call, Address to, Address from, uint64_t room) {
  stpcpyWithin(call, to, from, room);
  return to;
}

Address strncpyWithin(Call& call, Address to, Address from, uint64_t size, uint64_t room) {
  call.expectRoom(size, room);
  const uint64_t length = call.lengthOf(from, size);
  call.copy(to, from, length);
  call.fill(to + length, 0, size - length);
  call.expectApart(to, size, from, std::min(length + 1, size));
  return to;
}

Address strncatWithin(Call& call, Address to, Address from, uint64_t most, uint64_t room) {
  const uint64_t oldLength = call.lengthOf(to);
  const uint64_t length = call.lengthOf(from, most);
  call.expectRoom(oldLength + length + 1, room);
  call.copy(to + oldLength, from, length);
  call.fill(to + oldLength + length, 0, 1);
  call.expectApart(to + oldLength, length + 1, from, std::min(length + 1, most));
  return to;
}

Address strcatWithin(Call& call, Address to, Address from, uint64_t room) {
  return strncatWithin(call, to, from, kNoLimit, room);
}

template <auto Within, class... Parameters>
Address withoutLimit(Call& call, Parameters... parameters) {
  return Within(call, parameters..., kNoLimit);
}

Address mempcpy(Call& call, Address to, Address from, uint64_t size) {
  return memcpyWithin(call, to, from, size, kNoLimit) + size;
}

void bzero(Call& call, Address to, uint64_t size) { call.fill(to, 0, size); }

uint64_t strlen(Call& call, Address text) { return call.lengthOf(text); }

uint64_t strnlen(Call& call, Address text, uint64_t most) { return call.lengthOf(text, most); }

Address strndup(Call& call, Address text, uint64_t most) {
  const uint64_t length = call.lengthOf(text, most);
  const Address block = call.allocate(length + 1);
  if (block == 0) return 0;
  call.copy(block, text, length);
  call.fill(block + length, 0, 1);
  return block;
}

uint64_t strxfrm(Call& call, Address to, Address from, uint64_t size) {
  const uint64_t length = call.lengthOf(from);
  memcpyWithin(call, to, from, std::min(length + 1, size), kNoLimit);
  return length;
}

enum class Compared : uint8_t { Bytes, Strings, Letters };

template <Compared What>
int32_t compareUpTo(Call& call, Address a, Address b, uint64_t most) {
  Cursor left(call, a);
  Cursor right(call, b);
  for (uint64_t i = 0; i < most && !call.hasStopped(); ++i) {
    const int x = left.take();
    const int y = right.take();
    const int difference = What == Compared::Letters ? lowerOf(x) - lowerOf(y) : x - y;
    if (difference != 0 || (x == 0 && What != Compared::Bytes)) return difference;
  }
  return 0;
}

Address memchr(Call& call, Address bytes, uint8_t byte, uint64_t size) {
  Cursor cursor(call, bytes);
  for (uint64_t i = 0; i < size && !call.hasStopped(); ++i) {
    if (cursor.take() == byte) return bytes + i;
  }
  return 0;
}

Address strchr(Call& call, Address text, uint8_t c) {
  Cursor cursor(call, text);
  while (cursor.peek() != c && cursor.peek() != 0) cursor.take();
  return cursor.peek() == c ? cursor.address() : 0;
}

Address strrchr(Call& call, Address text, uint8_t c) {
  Address found = 0;
  Cursor cursor(call, text);
  do {
    if (cursor.peek() == c) found = cursor.address();
  } while (cursor.take() != 0);
  return found;
}

// The text is read in pieces that double, so that finding each of many parts in turn stays linear.
Address strstr(Call& call, Address text, Address part) {
  const std::string needle = call.readString(part);
  for (uint64_t most = 2 * needle.size() + 64;; most *= 2) {
    const std::string start = call.readString(text, most);
    if (const char* found = std::strstr(start.c_str(), needle.c_str())) return text + (found - start.c_str());
    if (start.size() < most) return 0;
  }
}

using ByteSet = std::bitset<256>;

ByteSet readSet(Call& call, Address members) {
  ByteSet set;
  for (Cursor cursor(call, members); cursor.peek() != 0;) set[cursor.take()] = true;
  return set;
}

/// The first byte that is not in the set, or the string's end.
Address skipAll(Call& call, Address text, const ByteSet& set) {
  Cursor cursor(call, text);
  while (cursor.peek() != 0 && set[cursor.peek()]) cursor.take();
  return cursor.address();
}

uint64_t strspn(Call& call, Address text, Address set) { return skipAll(call, text, readSet(call, set)) - text; }

uint64_t strcspn(Call& call, Address text, Address set) { return skipAll(call, text, ~readSet(call, set)) - text; }

Address strpbrk(Call& call, Address text, Address set) {
  const Address found = text + strcspn(call, text, set);
  return call.read(found, 1) == 0 ? 0 : found;
}

Address cutToken(Call& call, Address& rest, Address separators) {
  if (rest == 0) call.complain("is given null, but has no string to go on in");
  const ByteSet set = readSet(call, separators);
  const Address token = skipAll(call, rest, set);
  const Address end = skipAll(call, token, ~set);
  const bool isLast = call.read(end, 1) == 0;
  if (!isLast) call.fill(end, 0, 1);
  rest = isLast ? end : end + 1;
  return token == end ? 0 : token;
}

Address strtok(Call& call, Address text, Address separators) {
  if (text != 0) call.state().restOfTokens = text;
  return cutToken(call, call.state().restOfTokens, separators);
}

Address strtokWithRest(Call& call, Address text, Address separators, Address placeOfRest) {
  Address rest = text != 0 ? text : call.read(placeOfRest, sizeof(Address));
  const Address token = cutToken(call, rest, separators);
  call.write(placeOfRest, sizeof(Address), rest);
  return token;
}

Address strsep(Call& call, Address placeOfRest, Address separators) {
  const Address field = call.read(placeOfRest, sizeof(Address));
  if (field == 0) return 0;
  const Address end = strpbrk(call, field, separators);
  if (end != 0) call.fill(end, 0, 1);
  call.write(placeOfRest, sizeof(Address), end == 0 ? 0 : end + 1);
  return field;
}

constexpr Binding kStringBindings[] = {
    bind<memcpyWithin>("__memcpy_chk"),
    bind<withoutLimit<memcpyWithin, Address, Address, uint64_t>>("memcpy"),
    bind<memmoveWithin>("__memmove_chk"),
    bind<withoutLimit<memmoveWithin, Address, Address, uint64_t>>("memmove"),
    bind<memsetWithin>("__memset_chk"),
    bind<withoutLimit<memsetWithin, Address, uint8_t, uint64_t>>("memset"),
    bind<strcpyWithin>("__strcpy_chk"),
    bind<withoutLimit<strcpyWithin, Address, Address>>("strcpy"),
    bind<stpcpyWithin>("__stpcpy_chk"),
    bind<withoutLimit<stpcpyWithin, Address, Address>>("stpcpy"),
    bind<strncpyWithin>("__strncpy_chk"),
    bind<withoutLimit<strncpyWithin, Address, Address, uint64_t>>("strncpy"),
    bind<strcatWithin>("__strcat_chk"),
    bind<withoutLimit<strcatWithin, Address, Address>>("strcat"),
    bind<strncatWithin>("__strncat_chk"),
    bind<withoutLimit<strncatWithin, Address, Address, uint64_t>>("strncat"),
    bind<strndup>("strndup"),
    bind<withoutLimit<strndup, Address>>("strdup"),
    bind<compareUpTo<Compared::Bytes>>("memcmp"),
    bind<compareUpTo<Compared::Strings>>("strncmp"),
    bind<withoutLimit<compareUpTo<Compared::Strings>, Address, Address>>("strcmp"),
    bind<compareUpTo<Compared::Letters>>("strncasecmp"),
    bind<withoutLimit<compareUpTo<Compared::Letters>, Address, Address>>("strcasecmp"),
    bind<mempcpy>("mempcpy"),
    bind<bzero>("bzero"),
    bind<strlen>("strlen"),
    bind<strnlen>("strnlen"),
    bind<strxfrm>("strxfrm"),
    bind<memchr>("memchr"),
    bind<strchr>("strchr"),
    bind<strrchr>("strrchr"),
    bind<strstr>("strstr"),
    bind<strspn>("strspn"),
    bind<strcspn>("strcspn"),
    bind<strpbrk>("strpbrk"),
    bind<strtok>("strtok"),
    bind<strtokWithRest>("strtok_r"),
    bind<strsep>("strsep"),
};

}  // namespace

std::span<const Binding> stringBindings() { return kStringBindings; }

}  // namespace spillway::libc
