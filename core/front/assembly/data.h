#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/front/assembly/draft.h"
#include "core/front/assembly/statement.h"

/// What the directives of both dialects put in a section. `directive` is where the statement starts.
namespace spillway::assembly {

class DataWriter {
 public:
  DataWriter(Statement& statement, Draft& draft, Span directive)
      : statement_(statement), draft_(draft), directive_(directive) {}

  /// Reads an expression, and adds it as an integer or an address of so many bytes.
  void readInteger(unsigned size);
  void addFloat(std::string_view text, Span span, unsigned size);
  void addText(std::string_view text);
  /// `count` integers of this size and value.
  void fill(uint64_t count, unsigned size, int64_t value, Type element);
  void add(std::span<const uint8_t> bytes, Type element, uint64_t times = 1, std::span<const Field> fields = {});

  void align(uint64_t boundary, std::optional<uint8_t> filler, uint64_t mostPadding = UINT32_MAX);

 private:
  Statement& statement_;
  Draft& draft_;
  Span directive_;
};

/// The type that a view of data shows an integer of this size as.
Type integerOfSize(unsigned size);

/// For a common symbol that states none.
uint32_t naturalAlignment(uint64_t size);

/// Fails unless it is a power of two within the limit.
uint32_t checkedAlignment(Statement& statement, uint64_t boundary, Span span);

/// Why a section can be neither loaded nor dropped, if so.
std::optional<std::string_view> whyUnsupportedSection(std::string_view name);
/// Whether it is only for a debugger, an unwinder or a linker of ELF.
bool isNeverLoaded(std::string_view name);
/// What its name makes it, if it is a usual one.
std::optional<Section> usualSection(std::string_view name);

}  // namespace spillway::assembly
