#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "core/course/lesson.h"

/// Lessons come in tracks, each of which is taken from its start. The note is `track: NAME`, or `track: NAME: CHAPTER`.
namespace spillway::course {

/// Its name, without the chapter. A lesson that names none is in "Other lessons".
std::string_view trackOf(const Lesson& lesson);
/// With the chapter, as a list of lessons has it above this one.
std::string_view headingOf(const Lesson& lesson);

/// Their places, with each track together and each chapter within it, in the order in which they first appear.
std::vector<size_t> inOrderOfTracks(std::span<const Lesson> lessons);

/// Whether a user means a track by some words. Their case does not count, and "the" may be left out.
bool meansTrack(std::string_view words, std::string_view track);

}  // namespace spillway::course
