#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/sources.h"

namespace spillway {

/// A run of bytes in the source text.
struct Span {
  uint32_t offset = 0;
  uint32_t length = 0;

  uint32_t end() const { return offset + length; }
  std::string_view of(std::string_view text) const { return text.substr(offset, length); }
  Span through(Span last) const { return {offset, last.end() - offset}; }
};

enum class Severity : uint8_t { Error, Warning };

constexpr std::string_view nameOf(Severity severity) { return severity == Severity::Error ? "error" : "warning"; }

struct Diagnostic {
  Severity severity = Severity::Error;
  Span span;
  std::string message;
  std::string file;
  Line line;
  uint32_t column = 0;  // from 1, in characters
};

/// Collects what is wrong with a text, up to the limit.
class Diagnostics {
 public:
  /// A hint, such as "did you mean 'exit'?", is joined to the message.
  void error(Span span, std::string message, std::string_view hint = {});

  void warn(Span span, std::string message);

  bool hasErrors() const { return hasErrors_; }

  /// Whether further errors would go unshown, so that looking for them is wasted.
  bool full() const;

  /// The diagnostics in the order of the text, with their lines and columns.
  std::vector<Diagnostic> locatedIn(const SourceFile& source, FileId file = {}) &&;
  /// As they were reported.
  std::vector<Diagnostic> take() && { return std::move(list_); }

 private:
  std::vector<Diagnostic> list_;
  bool hasErrors_ = false;
};

/// The text in single quotes, clipped and made printable, for a message.
std::string inQuotes(std::string_view text);

/// "1 argument", "2 arguments".
std::string counted(size_t count, std::string_view noun);

}  // namespace spillway
