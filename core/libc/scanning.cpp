// scanf and its relatives.

#include <bitset>

#include "core/libc/binding.h"
#include "core/libc/format.h"
#include "core/libc/numbers.h"
#include "core/libc/streams.h"

namespace spillway::libc {
namespace {

/// Carries out one format.
class Scanner {
 public:
  Scanner(Call& call, ByteReader input, Address format) : call_(call), input_(input), format_(call, format) {}

  int32_t run() {
    Match match = Match::Found;
    while (match == Match::Found && !format_.isAtEnd()) match = format_.beginConversion() ? convert() : matchPlain();
    return match == Match::InputEnded && stored_ == 0 ? kEndOfFile : stored_;
  }

 private:
  enum class Match : uint8_t { Found, Differs, InputEnded };
  using Members = std::bitset<256>;

  Match matchPlain() {
    const char c = format_.take();
    if (!isSpace(c)) return matchByte(c);
    input_.skipSpace();
    return Match::Found;
  }

  Match matchByte(char c) {
    if (input_.peek() == kEndOfFile) return Match::InputEnded;
    if (input_.peek() != static_cast<uint8_t>(c)) return Match::Differs;
    input_.skip();
    return Match::Found;
  }

  Match convert() {
    isStored_ = !format_.accept('*');
    const uint64_t width = format_.takeNumber().value_or(0);
    if (format_.accept('m')) format_.refuseForLackOf("conversions that allocate");
    length_ = format_.takeLength();
    const char letter = format_.take();
    if (format_.refuseIfLacking(length_, letter)) return Match::Differs;
    const bool isKnown = std::string_view("diuoxXpaAeEfFgGcsn%").find(letter) != std::string_view::npos;
    if (letter == '[' ? !readMembers() : !isKnown) {
      format_.complainOfUnknown();
      return Match::Differs;
    }
    if (letter == 'n') {
      if (isStored_) call_.write(destination(), sizeOfInteger(length_), input_.count());
      return Match::Found;
    }
    if (letter != 'c' && letter != '[') input_.skipSpace();
    if (letter == '%') return matchByte('%');
    if (input_.peek() == kEndOfFile) return Match::InputEnded;

    if (width > 0 || letter == 'c') input_.limitTo(std::max<uint64_t>(width, 1));
    const bool isFound = readField(letter);
    input_.limitTo(kNoLimit);
    if (isFound && isStored_) ++stored_;
    return isFound ? Match::Found : Match::Differs;
  }

  /// What follows "%[". A ']' at its start is a member, and so is a '-' at either end.
  bool readMembers() {
    const bool isInverted = format_.accept('^');
    members_.reset();
    for (uint8_t previous = 0; previous == 0 || !format_.accept(']');) {
      const auto c = static_cast<uint8_t>(format_.take());
      const auto next = static_cast<uint8_t>(format_.peek());
      if (c == 0) return false;
      if (c == '-' && previous != 0 && next != ']' && previous <= next) {
        for (size_t member = previous; member < next; ++member) members_[member] = true;
      } else {
        members_[c] = true;
      }
      previous = c;
    }
    if (isInverted) members_.flip();
    return true;
  }

  bool readField(char letter) {
    switch (letter) {
      case 'c':
      case 's':
      case '[':
        return readText(letter);
      case 'd':
        return store(readInteger(call_, input_, 10, true), sizeOfInteger(length_));
      case 'i':
        return store(readInteger(call_, input_, 0, true), sizeOfInteger(length_));
      case 'u':
        return store(readInteger(call_, input_, 10, false), sizeOfInteger(length_));
      case 'o':
        return store(readInteger(call_, input_, 8, false), sizeOfInteger(length_));
      case 'x':
      case 'X':
        return store(readInteger(call_, input_, 16, false), sizeOfInteger(length_));
      case 'p':
        return store(readInteger(call_, input_, 16, false), sizeof(Address));
      default:
        const Type type = length_ == Length::Long ? Type::F64 : Type::F32;
        return store(readFloat(call_, input_, type), sizeOf(type));
    }
  }

  bool readText(char letter) {
    const auto belongs = [&](int byte) {
      return byte != kEndOfFile && (letter == '[' ? members_[byte] : letter == 'c' || !isSpace(byte));
    };
    if (!belongs(input_.peek())) return false;
    if (!isStored_) {
      while (belongs(input_.peek())) input_.skip();
      return true;
    }
    ByteWriter text(call_, destination());
    while (belongs(input_.peek())) text.add(input_.take());
    if (letter != 'c') text.add(0);
    text.flush();
    return true;
  }

  bool store(const Number& number, size_t size) {
    if (number.end == 0 || number.isBrokenOff) return false;
    if (isStored_) call_.write(destination(), size, number.bits);
    return true;
  }

  Address destination() { return call_.argumentFor(format_.conversion(), Type::Ptr); }

  Call& call_;
  ByteReader input_;
  Format format_;
  int32_t stored_ = 0;

  // Of the present conversion.
  bool isStored_ = true;
  Length length_ = Length::Plain;
  Members members_;
};

int32_t scanInput(Call& call, Address format) { return Scanner(call, ByteReader(call), format).run(); }

int32_t scanStream(Call& call, Address file, Address format) {
  return canRead(call, file) ? scanInput(call, format) : kEndOfFile;
}

int32_t scanString(Call& call, Address text, Address format) {
  return Scanner(call, ByteReader(call, text), format).run();
}

constexpr Binding kScanningBindings[] = {
    bind<scanInput>("scanf"),   bindWithList<scanInput>("vscanf"),
    bind<scanStream>("fscanf"), bindWithList<scanStream>("vfscanf"),
    bind<scanString>("sscanf"), bindWithList<scanString>("vsscanf"),
};

}  // namespace

std::span<const Binding> scanningBindings() { return kScanningBindings; }

}  // namespace spillway::libc
