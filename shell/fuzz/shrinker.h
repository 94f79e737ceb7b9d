#pragma once

#include <functional>
#include <string>

namespace spillway::fuzz {

/// Makes a program smaller for as long as `stillFails` holds of it. That is asked about texts that do not compile too.
std::string shrink(const std::string& program, const std::function<bool(const std::string&)>& stillFails);

/// The program with this `test` line in place of its own, unless the line is empty.
std::string withOnlyTest(const std::string& program, const std::string& test);

}  // namespace spillway::fuzz
