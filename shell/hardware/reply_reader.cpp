#include "shell/hardware/reply_reader.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "core/base/utf8.h"
#include "shell/hardware/run_transfer.h"
#include "shell/hardware/signal_reading.h"

namespace spillway::hardware {
namespace {

template <class Value>
constexpr bool kIsAnyBits = std::is_integral_v<Value> && !std::is_same_v<Value, bool>;
template <class Value, size_t Count>
constexpr bool kIsAnyBits<std::array<Value, Count>> = kIsAnyBits<Value>;
template <>
constexpr bool kIsAnyBits<protocol::Circumstances> = true;
template <>
constexpr bool kIsAnyBits<Line> = true;  // see isLineOf

/// An archive that reads no further than its bytes go, and makes no value that its type cannot have.
class WaryUnpacker {
 public:
  explicit WaryUnpacker(std::string_view bytes) : rest_(bytes) {}

  bool hasReadAll() const { return isWell_ && rest_.empty(); }

  template <class Value>
  void value(Value& each) {
    static_assert(kIsAnyBits<Value>, "give the type an overload that checks it");
    copyTo(&each, sizeof each);
  }

  void value(bool& truth) { truth = byteBelow(2) != 0; }
  void value(Trap& trap) { trap = static_cast<Trap>(byteBelow(kTrapNames.size())); }
  void value(Status& status) { status = static_cast<Status>(byteBelow(static_cast<size_t>(Status::Fault) + 1)); }

  /// Of a list of lists, each of which has its own length.
  template <class List>
  void length(List& list) {
    list.resize(countOf(sizeof(size_t)));
  }

  template <class List>
  void values(List& list) {
    using Item = typename List::value_type;
    static_assert(kIsAnyBits<Item>);
    list.resize(countOf(sizeof(Item)));
    copyTo(list.data(), list.size() * sizeof(Item));
  }

 private:
  void copyTo(void* place, size_t size) {
    if (size > rest_.size()) isWell_ = false;
    if (!isWell_ || size == 0) return;
    std::memcpy(place, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  uint8_t byteBelow(size_t limit) {
    uint8_t byte = 0;
    value(byte);
    if (byte >= limit) isWell_ = false;
    return isWell_ ? byte : 0;
  }

  size_t countOf(size_t bytesEach) {
    size_t count = 0;
    value(count);
    if (count > rest_.size() / bytesEach) isWell_ = false;
    return isWell_ ? count : 0;
  }

  std::string_view rest_;
  bool isWell_ = true;
};

// Only the interpreter names a line. Compiled code gives an address, and any address will do.
bool isLineOf(const guest::Image& image, Line line) {
  if (!line.exists()) return true;
  const auto isThere = [line](const program::Position& position) { return Line(position.line, position.file) == line; };
  return image.program && std::any_of(image.program->positions.begin(), image.program->positions.end(), isThere);
}

// With a line break in it, a message could pass for a line of a report.
std::string asOneLine(std::string_view message) {
  std::string line = printable(message);
  std::replace_if(
      line.begin(), line.end(), [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

}  // namespace

void ReplyReader::feed(std::string_view bytes) {
  if (state_ == State::Refused) return;
  unread_ += bytes;
  std::string_view rest = unread_;
  bool isProper = true;
  while (isProper && state_ == State::Reading && rest.size() >= sizeof(protocol::Header)) {
    protocol::Header header{};
    std::memcpy(&header, rest.data(), sizeof header);
    isProper = header.size <= protocol::kMaxFrameBytes;
    if (!isProper || rest.size() - sizeof header < header.size) break;
    isProper = takeFrame(header.frame, rest.substr(sizeof header, header.size));
    rest.remove_prefix(sizeof header + header.size);
  }
  if (!isProper || (state_ == State::Ended && !rest.empty())) state_ = State::Refused;
  unread_.erase(0, unread_.size() - rest.size());
}

bool ReplyReader::takeFrame(protocol::Frame frame, std::string_view contents) {
  switch (frame) {
    case protocol::Frame::Output:
      return takePrinted(Stream::Output, outcome_.output, contents);
    case protocol::Frame::Errors:
      return takePrinted(Stream::Errors, outcome_.errors, contents);
    case protocol::Frame::WantsInput:
      wantsInput_ = true;
      return contents.empty();
    case protocol::Frame::Ending:
      return takeEnding(contents);
    default:
      return false;
  }
}

bool ReplyReader::takePrinted(Stream stream, std::string& printed, std::string_view more) {
  if (more.size() > limits::kOutputBytes - printed.size()) return false;
  printed += more;
  if (listener_ != nullptr && *listener_) (*listener_)(stream, more);
  return true;
}

bool ReplyReader::takeEnding(std::string_view contents) {
  Outcome told;
  protocol::Circumstances circumstances;
  WaryUnpacker unpacker(contents);
  transferEnding(unpacker, told, circumstances);
  if (!unpacker.hasReadAll() || told.message.size() > protocol::kMaxMessageBytes) return false;
  // Only the user interrupts a run, and only the interpreter on its own finds what is undefined.
  if (told.status == Status::Interrupted || told.trap == Trap::Undefined || !isLineOf(image_, told.line)) return false;

  told.value = told.bits[0];
  told.message = asOneLine(told.message);
  if (circumstances.signal.number != 0) {
    const Counters counters = told.counters;
    told = stepper::outcomeOf(mishapOf(circumstances.signal, image_), image_, "the CPU");
    told.counters = counters;
  }
  told.output = std::move(outcome_.output);
  told.errors = std::move(outcome_.errors);
  outcome_ = std::move(told);
  seconds_ = 1e-9 * static_cast<double>(circumstances.nanoseconds);
  state_ = State::Ended;
  return true;
}

}  // namespace spillway::hardware
