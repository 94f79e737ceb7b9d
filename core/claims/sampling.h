#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/claims/arguments.h"
#include "core/program/program.h"

/// The calls that `like` makes.
namespace spillway::claims {

/// It changes with any operation or literal, and with no name, comment or option.
uint64_t fingerprintOf(const program::Draft& program);

/// The simplest come first. If there are few, these are all. Else there are edges, random ones that are always the
/// same, and as many that depend on the seed. With a program's fingerprint for that, writing their answers into the
/// program changes the questions.
std::vector<Sample> samplesOf(std::span<const Argument> arguments, uint64_t seed);

/// A sample is made simpler a part at a time: each argument's length, and then each of its numbers.
size_t countParts(const Sample& sample);

/// Samples that differ from this one only in that a part is simpler, the boldest first.
std::vector<Sample> simplerIn(size_t part, const Sample& sample, std::span<const Argument> arguments);

}  // namespace spillway::claims
