#pragma once

#include <functional>
#include <string>

#include "core/front/assembled/division.h"
#include "core/front/assembled/file.h"
#include "core/program/builder.h"

/// The bytes of a stretch, as a program holds them. Their relocations are left to the caller.
namespace spillway::assembled {

using Locator = std::function<PositionId(Span span)>;

program::MachineCode codeOf(const Stretch& stretch, const File& file, const Division& division, const Locator& locate);

/// Without a name or a position. The builder is given its type, which is that of its directives if they agree on one.
program::Data dataOf(const Stretch& stretch, const File& file, program::Builder& builder);

/// What it is called in the program.
std::string nameOf(const Stretch& stretch, const Assembly& assembly);

}  // namespace spillway::assembled
