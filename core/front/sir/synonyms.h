#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/meta/type.h"

/// What people who know another language, IR or assembler reach for. A hint is empty where there is none: no advice is
/// better than a word that compiles and means something else.
namespace spillway::sir {

/// For a word that is known from elsewhere.
std::string hintForForeignOperation(std::string_view word);
/// For that, or for a slip of the fingers.
std::string hintForOperation(std::string_view word);

/// The scalar type that a word names, here or elsewhere.
std::optional<Type> typeMeantBy(std::string_view word);
std::string hintForForeignType(std::string_view word);

std::string hintForForeignValue(std::string_view word);
std::string hintForForeignItem(std::string_view word);

constexpr std::string_view kHowToConvert = "a conversion is an operation with a stated type, as in 'y: i64 = sext x'";

}  // namespace spillway::sir
