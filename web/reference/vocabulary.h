#pragma once

#include <span>
#include <string_view>

/// The assemblers' directives, for help and for completion.
namespace spillway::web {

struct Term {
  std::string_view name;
  std::string_view example;  // a line that uses it
  std::string_view text;
};

/// Those that are worth typing or asking about. The assembler takes more.
std::span<const Term> gnuDirectives();
std::span<const Term> nasmDirectives();

/// In any case of letters. Null if there is none.
const Term* termNamed(std::string_view name, std::span<const Term> terms);

}  // namespace spillway::web
