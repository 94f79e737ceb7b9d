#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.h"

/// Where `--feedback` writes. A submission's name comes from a student, and so is not trusted to be a file's.
namespace spillway::shell {

/// A plain name for each, unlike the others on any file system: `in/ann/hw.sir` and `in/bo.sir` get `ann-hw.txt` and
/// `bo.txt`.
std::vector<std::string> feedbackNamesFor(std::span<const std::string> submissions);

/// Makes the folder if it is not there.
std::optional<Failure> prepareFeedbackFolder(const std::string& folder);

/// Replaces nothing but earlier feedback.
std::optional<Failure> saveFeedback(const std::string& folder, const std::string& name, const std::string& contents);

}  // namespace spillway::shell
