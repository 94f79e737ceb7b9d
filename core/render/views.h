#pragma once

#include <string>
#include <string_view>

#include "core/compile/compilation.h"
#include "core/decode/listing.h"
#include "core/meta/view.h"

namespace spillway::render {

/// Whether a view is source text, which can be compiled again.
constexpr bool isSourceText(View view) { return view == View::Source || view == View::Ssa || view == View::Opt; }

/// Whether a function has that view. One in assembly has few.
bool applies(View view, const Compilation& compilation, FunctionId function);
std::string describeInapplicable(View view);

/// A view of one function. It ends with a newline. View::Source cuts it out of `file`, the text that has it.
std::string textOf(View view, const Compilation& compilation, FunctionId function,
                   decode::Syntax syntax = decode::Syntax::Intel, std::string_view file = {});

/// "func sum(n: i32 in rdi) -> i64 in rax".
std::string headingOf(const Compilation& compilation, FunctionId function);

/// What printed functions need in order to compile again: the options that are not the defaults, and the classes.
std::string preambleOf(const Compilation& compilation);

}  // namespace spillway::render
