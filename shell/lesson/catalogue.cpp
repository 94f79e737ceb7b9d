#include "shell/lesson/catalogue.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/words.h"
#include "core/course/track.h"

namespace spillway::shell {
namespace {

std::optional<course::Lesson> notesOf(const Candidate& candidate) {
  const Result<Input> input = candidate.read();
  return input ? course::readLesson(input->content.source) : std::nullopt;
}

}  // namespace

std::optional<Failure> keepTrack(std::vector<Candidate>& candidates, std::string_view track) {
  std::vector<std::string> others;
  std::erase_if(candidates, [&](const Candidate& candidate) {
    const std::optional<course::Lesson> notes = notesOf(candidate);
    if (notes && course::meansTrack(track, trackOf(*notes))) return false;
    if (notes && std::find(others.begin(), others.end(), trackOf(*notes)) == others.end())
      others.emplace_back(trackOf(*notes));
    return true;
  });
  if (!candidates.empty()) return std::nullopt;
  const std::vector<std::string_view> names(others.begin(), others.end());
  return Failure{fmt::format("no lesson is in the track {}{}", inQuotes(track),
                             names.empty() ? "" : "; " + hintAmong(track, names))};
}

std::string catalogueOf(std::span<const Candidate> candidates) {
  std::vector<course::Lesson> lessons;
  std::vector<std::string_view> files;
  for (const Candidate& candidate : candidates) {
    std::optional<course::Lesson> notes = notesOf(candidate);
    if (!notes) continue;
    lessons.push_back(std::move(*notes));
    files.emplace_back(candidate.name);
  }
  std::string text;
  std::string_view heading;
  for (const size_t index : course::inOrderOfTracks(lessons)) {
    if (std::exchange(heading, headingOf(lessons[index])) != headingOf(lessons[index]))
      text += fmt::format("{}\n", heading);
    text += fmt::format("  {:<34} {}\n", lessons[index].title, files[index]);
  }
  return text;
}

}  // namespace spillway::shell
