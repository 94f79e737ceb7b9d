#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/diagnostic.h"
#include "core/program/builder.h"

namespace spillway::front {

/// Both ways between the spans of one text and the positions of the program that is made from it.
class Places {
 public:
  Places(std::string name, std::string_view text, program::Builder& builder)
      : text_(text), builder_(builder), last_{builder.addFile(std::move(name))} {}

  void reserve(size_t count);

  /// A new position, for a span that starts on that line.
  PositionId at(Span span, uint32_t line);

  Span spanOf(PositionId position) const { return spans_[position]; }
  IdMap<PositionId, Span> spans() && { return std::move(spans_); }

 private:
  std::string_view text_;
  program::Builder& builder_;
  IdMap<PositionId, Span> spans_;

  // Columns are counted on from here, since one line may hold a whole program.
  program::Position last_;
  uint32_t lastOffset_ = 0;
};

void report(const program::Problem& problem, Span span, Diagnostics& diagnostics);

}  // namespace spillway::front
