#pragma once

#include <string>
#include <vector>

#include "core/program/options.h"
#include "shell/flags/flag.h"
#include "shell/io/input.h"
#include "shell/io/sharing.h"

/// Flags that several commands have, and that read alike in all.
namespace spillway::shell::flag {

Flag json(bool& isOn);
Flag input(std::string& argument);
Flag optionalInput(std::optional<std::string>& argument);
Flag inputs(std::vector<std::string>& arguments);
Flag language(Intake& intake);
Flag with(Intake& intake);
Flag set(std::vector<program::Override>& overrides);
Flag check(bool& isOn);
Flag timeout(double& limit);
Flag seconds(const std::string& name, std::string help, double& value);
Flag jobs(unsigned& count);
Flag base(LinkBase& address);

}  // namespace spillway::shell::flag
