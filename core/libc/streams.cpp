// <stdio.h> without its formats.

#include "core/libc/streams.h"

#include <algorithm>

#include "core/libc/binding.h"
#include "core/libc/bytes.h"

namespace spillway::libc {
namespace {

std::optional<Stream> streamAt(Call& call, Address file) {
  if (file == call.addressOf("_IO_2_1_stdout_")) return Stream::Out;
  if (file == call.addressOf("_IO_2_1_stdin_")) return Stream::In;
  if (file == call.addressOf("_IO_2_1_stderr_")) return Stream::Error;
  constexpr std::string_view kWords = "is given a stream that is not the pointer in stdin, stdout or stderr";
  call.complain(kWords);
  call.trap(Trap::BadAccess, call.symbol().name + ' ' + std::string(kWords));
  return std::nullopt;
}

bool& failureOf(Call& call, Stream stream) { return call.state().hasFailed[static_cast<size_t>(stream)]; }

void markFailed(Call& call, Stream stream) {
  failureOf(call, stream) = true;
  call.setError(Error::BadStream);
}

int32_t puts(Call& call, Address text) {
  const std::string line = call.readString(text) + '\n';
  if (!call.hasStopped()) printTo(call, Stream::Out, line);
  return static_cast<int32_t>(line.size());
}

int32_t fputs(Call& call, Address text, Address file) {
  const std::optional<Stream> stream = streamToWrite(call, file);
  if (stream) printTo(call, *stream, call.readString(text));
  return stream ? 1 : kEndOfFile;
}

int32_t putchar(Call& call, uint8_t c) {
  printTo(call, Stream::Out, std::string(1, static_cast<char>(c)));
  return c;
}

int32_t fputc(Call& call, uint8_t c, Address file) {
  const std::optional<Stream> stream = streamToWrite(call, file);
  if (stream) printTo(call, *stream, std::string(1, static_cast<char>(c)));
  return stream ? c : kEndOfFile;
}

uint64_t fwrite(Call& call, Address from, uint64_t size, uint64_t count, Address file) {
  constexpr uint64_t kPiece = 4096;
  const uint64_t bytes = size * count;
  const std::optional<Stream> stream = bytes == 0 ? std::nullopt : streamToWrite(call, file);
  for (uint64_t done = 0; stream && done < bytes && !call.hasStopped(); done += kPiece)
    printTo(call, *stream, call.readBytes(from + done, std::min(kPiece, bytes - done)));
  return stream ? count : 0;
}

int32_t getchar(Call& call) { return ByteReader(call).take(); }

int32_t fgetc(Call& call, Address file) { return canRead(call, file) ? getchar(call) : kEndOfFile; }

int32_t ungetc(Call& call, int32_t c, Address file) {
  if (c == kEndOfFile || streamAt(call, file) != Stream::In) return kEndOfFile;
  call.state().putBack += static_cast<char>(c);
  call.state().hasMetEnd = false;
  return static_cast<uint8_t>(c);
}

Address fgetsWithin(Call& call, Address to, uint64_t room, int32_t size, Address file) {
  if (size <= 0 || !canRead(call, file)) return 0;
  ByteReader input(call);
  input.limitTo(size - 1);
  if (size > 1 && input.peek() == kEndOfFile) return 0;
  ByteWriter line(call, to, room);
  for (int byte = input.take(); byte != kEndOfFile; byte = byte == '\n' ? kEndOfFile : input.take()) line.add(byte);
  line.finishString();
  return to;
}

Address fgets(Call& call, Address to, int32_t size, Address file) {
  return fgetsWithin(call, to, kNoLimit, size, file);
}

Address getsWithin(Call& call, Address to, uint64_t room) {
  ByteReader input(call);
  if (input.peek() == kEndOfFile) return 0;
  ByteWriter line(call, to, room);
  for (int byte = input.take(); byte != kEndOfFile && byte != '\n'; byte = input.take()) line.add(byte);
  line.finishString();
  return to;
}

Address getsAnyLength(Call& call, Address to) { return getsWithin(call, to, kNoLimit); }

/// The buffer of `getline`, which is the program's to keep and free.
class LineBuffer {
 public:
  LineBuffer(Call& call, Address placeOfBlock, Address placeOfSize)
      : call_(call),
        placeOfBlock_(placeOfBlock),
        placeOfSize_(placeOfSize),
        block_(call.read(placeOfBlock, sizeof(Address))),
        size_(block_ == 0 ? 0 : call.read(placeOfSize, sizeof(uint64_t))) {}

  Address block() const { return block_; }

  bool reserve(uint64_t size) {
    constexpr uint64_t kFirstSize = 120;
    if (size <= size_) return true;
    const uint64_t larger = size_ == 0 ? kFirstSize : std::max(size, 2 * size_);
    const Address block = block_ == 0 ? call_.allocate(larger) : call_.resize(block_, larger);
    if (block == 0) return false;
    block_ = block;
    size_ = larger;
    call_.write(placeOfBlock_, sizeof(Address), block_);
    call_.write(placeOfSize_, sizeof(uint64_t), size_);
    return true;
  }

 private:
  Call& call_;
  Address placeOfBlock_;
  Address placeOfSize_;
  Address block_;
  uint64_t size_;
};

int64_t getdelim(Call& call, Address placeOfLine, Address placeOfSize, uint8_t last, Address file) {
  LineBuffer buffer(call, placeOfLine, placeOfSize);
  if (!canRead(call, file) || !buffer.reserve(1)) return kEndOfFile;
  ByteReader input(call);
  for (int byte = input.take(); byte != kEndOfFile; byte = byte == last ? kEndOfFile : input.take()) {
    if (!buffer.reserve(input.count() + 1)) return kEndOfFile;
    // The byte, and a 0 after it.
    call.write(buffer.block() + input.count() - 1, 2, byte);
  }
  return input.count() == 0 ? kEndOfFile : static_cast<int64_t>(input.count());
}

int64_t getline(Call& call, Address placeOfLine, Address placeOfSize, Address file) {
  return getdelim(call, placeOfLine, placeOfSize, '\n', file);
}

uint64_t freadWithin(Call& call, Address to, uint64_t room, uint64_t size, uint64_t count, Address file) {
  call.expectRoom(size * count, room);
  if (size * count == 0 || !canRead(call, file)) return 0;
  ByteReader input(call);
  input.limitTo(size * count);
  ByteWriter items(call, to);
  while (input.peek() != kEndOfFile) items.add(input.take());
  items.flush();
  return items.count() / size;
}

uint64_t fread(Call& call, Address to, uint64_t size, uint64_t count, Address file) {
  return freadWithin(call, to, kNoLimit, size, count, file);
}

bool hasMetEnd(Call& call, Address file) { return streamAt(call, file) == Stream::In && call.state().hasMetEnd; }

bool hasFailed(Call& call, Address file) {
  const std::optional<Stream> stream = streamAt(call, file);
  return stream && failureOf(call, *stream);
}

void clearFailure(Call& call, Address file) {
  const std::optional<Stream> stream = streamAt(call, file);
  if (stream) failureOf(call, *stream) = false;
  if (stream == Stream::In) call.state().hasMetEnd = false;
}

template <class... Ignored>
void leaveUnbuffered(Call& call, Address file, Ignored...) {
  streamAt(call, file);
}

void fflush(Call& call, Address file) {
  if (file != 0) leaveUnbuffered(call, file);
}

constexpr Binding kStreamBindings[] = {
    bind<puts>("puts"),
    bind<fputs>("fputs"),
    bind<putchar>("putchar"),
    bind<fputc>("fputc"),
    bind<fwrite>("fwrite"),
    bind<getchar>("getchar"),
    bind<fgetc>("fgetc"),
    bind<ungetc>("ungetc"),
    bind<fgets>("fgets"),
    bind<fgetsWithin>("__fgets_chk"),
    bind<getsAnyLength>("gets"),
    bind<getsWithin>("__gets_chk"),
    bind<getline>("getline"),
    bind<getdelim>("getdelim"),
    bind<fread>("fread"),
    bind<freadWithin>("__fread_chk"),
    bind<hasMetEnd>("feof"),
    bind<hasFailed>("ferror"),
    bind<clearFailure>("clearerr"),
    bind<fflush>("fflush"),
    bind<leaveUnbuffered<Address>>("setbuf"),
    bind<leaveUnbuffered<Address, int32_t, uint64_t>>("setvbuf"),
};

}  // namespace

std::optional<Stream> streamToWrite(Call& call, Address file) {
  const std::optional<Stream> stream = streamAt(call, file);
  if (stream != Stream::In) return stream;
  markFailed(call, Stream::In);
  return std::nullopt;
}

bool canRead(Call& call, Address file) {
  const std::optional<Stream> stream = streamAt(call, file);
  if (stream && stream != Stream::In) markFailed(call, *stream);
  return stream == Stream::In;
}

void printTo(Call& call, Stream stream, std::string_view bytes) {
  Output& output = stream == Stream::Out ? call.output() : call.state().errors;
  output.printText(bytes);
  if (output.overflowed()) call.end({.status = Status::OutputLimit});
}

std::span<const Binding> streamBindings() { return kStreamBindings; }

}  // namespace spillway::libc
