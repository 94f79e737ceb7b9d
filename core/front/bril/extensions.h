#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spillway::bril {

/// Where a word stands.
enum class Usage : uint8_t { Item, Operation, Type, Literal };

/// If the word belongs there to one of the extensions that we lack, the message that says so.
std::optional<std::string> refusalOf(std::string_view word, Usage usage);

}  // namespace spillway::bril
