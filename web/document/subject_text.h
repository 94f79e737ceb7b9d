#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "web/document/document.h"
#include "web/document/relatives.h"

/// `FUNCTION.INDEX`, which is how a link names an instruction, a slot or a variable.
namespace spillway::web {

std::string subjectText(const Listing& listing, FunctionId function, uint32_t index);

/// The document must have code. Gives nothing for what is not in it.
std::optional<Subject> parseSubject(Subject::Is is, std::string_view text, const Document& document);
std::optional<InstructionRef> parseInstruction(std::string_view text, const Document& document);

}  // namespace spillway::web
