#include "core/base/diagnostic.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"

namespace spillway {

void Diagnostics::error(Span span, std::string message, std::string_view hint) {
  hasErrors_ = true;
  if (full()) return;
  if (!hint.empty()) message.append("; ").append(hint);
  list_.push_back({.span = span, .message = std::move(message)});
}

// Warnings leave room for errors.
void Diagnostics::warn(Span span, std::string message) {
  if (list_.size() < limits::kDiagnostics / 2) list_.push_back({Severity::Warning, span, std::move(message)});
}

bool Diagnostics::full() const { return list_.size() >= limits::kDiagnostics; }

std::vector<Diagnostic> Diagnostics::locatedIn(const SourceFile& source, FileId file) && {
  const std::string_view text = source.text;
  std::stable_sort(list_.begin(), list_.end(),
                   [](const Diagnostic& a, const Diagnostic& b) { return a.span.offset < b.span.offset; });
  uint32_t offset = 0;
  uint32_t line = 1;
  uint32_t column = 1;
  for (Diagnostic& diagnostic : list_) {
    while (offset < diagnostic.span.offset) {
      const std::string_view rest = text.substr(offset);
      const bool endsLine = rest.front() == '\n' || rest.front() == '\r';
      offset += rest.starts_with("\r\n") ? 2 : firstCharacter(rest).length;
      line += endsLine ? 1 : 0;
      column = endsLine ? 1 : column + 1;
    }
    diagnostic.file = source.name;
    diagnostic.line = {line, file};
    diagnostic.column = column;
  }
  return std::move(list_);
}

std::string inQuotes(std::string_view text) {
  constexpr size_t kLongest = 60;
  return fmt::format("'{}{}'", printable(text.substr(0, kLongest)), text.size() > kLongest ? "..." : "");
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace spillway
