// printf and its relatives. Each takes its arguments from wherever the Call has them, so its twin with a `v` only has
// to say that they are in a list.

#include <algorithm>

#include "core/libc/binding.h"
#include "core/libc/printer.h"
#include "core/libc/streams.h"

namespace spillway::libc {
namespace {

int32_t printToStream(Call& call, Stream stream, Address format) {
  return Printer(call, format, kNoLimit, [&](std::string_view piece) { printTo(call, stream, piece); }).run();
}

/// Writes at most `size` bytes, and aborts rather than write more than `room`.
int32_t printToString(Call& call, Address to, uint64_t size, uint64_t room, Address format) {
  uint64_t length = 0;
  Printer printer(call, format, size == 0 ? 0 : size - 1, [&](std::string_view piece) {
    if (size > 0) call.expectRoom(length + piece.size() + 1, room);
    call.writeBytes(to + length, piece);
    length += piece.size();
  });
  const int32_t count = printer.run();
  if (size == 0) return count;
  call.fill(to + length, 0, 1);
  for (const guest::MemoryRange& string : printer.strings())
    call.expectApart(to, length + 1, string.address, string.size);
  return count;
}

int32_t printf(Call& call, Address format) { return printToStream(call, Stream::Out, format); }

int32_t fprintf(Call& call, Address file, Address format) {
  const std::optional<Stream> stream = streamToWrite(call, file);
  return stream ? printToStream(call, *stream, format) : -1;
}

int32_t sprintf(Call& call, Address to, Address format) { return printToString(call, to, kNoLimit, kNoLimit, format); }

int32_t snprintf(Call& call, Address to, uint64_t size, Address format) {
  return printToString(call, to, size, kNoLimit, format);
}

int32_t printfChecked(Call& call, int32_t /*flag*/, Address format) { return printf(call, format); }

int32_t fprintfChecked(Call& call, Address file, int32_t /*flag*/, Address format) {
  return fprintf(call, file, format);
}

int32_t sprintfChecked(Call& call, Address to, int32_t /*flag*/, uint64_t room, Address format) {
  return printToString(call, to, kNoLimit, room, format);
}

int32_t snprintfChecked(Call& call, Address to, uint64_t size, int32_t /*flag*/, uint64_t room, Address format) {
  call.expectRoom(size, room);
  return snprintf(call, to, size, format);
}

constexpr Binding kPrintingBindings[] = {
    bind<printf>("printf"),
    bindWithList<printf>("vprintf"),
    bind<fprintf>("fprintf"),
    bindWithList<fprintf>("vfprintf"),
    bind<sprintf>("sprintf"),
    bindWithList<sprintf>("vsprintf"),
    bind<snprintf>("snprintf"),
    bindWithList<snprintf>("vsnprintf"),
    bind<printfChecked>("__printf_chk"),
    bindWithList<printfChecked>("__vprintf_chk"),
    bind<fprintfChecked>("__fprintf_chk"),
    bindWithList<fprintfChecked>("__vfprintf_chk"),
    bind<sprintfChecked>("__sprintf_chk"),
    bindWithList<sprintfChecked>("__vsprintf_chk"),
    bind<snprintfChecked>("__snprintf_chk"),
    bindWithList<snprintfChecked>("__vsnprintf_chk"),
};

}  // namespace

std::span<const Binding> printingBindings() { return kPrintingBindings; }

}  // namespace spillway::libc
