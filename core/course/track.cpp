#include "core/course/track.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::course {
namespace {

std::string_view withoutArticle(std::string_view name) {
  constexpr std::string_view kArticle = "the ";
  return equalsIgnoringCase(name.substr(0, kArticle.size()), kArticle) ? name.substr(kArticle.size()) : name;
}

}  // namespace

std::string_view headingOf(const Lesson& lesson) {
  return lesson.track.empty() ? "Other lessons" : std::string_view(lesson.track);
}

std::string_view trackOf(const Lesson& lesson) {
  const std::string_view heading = headingOf(lesson);
  return trimmed(heading.substr(0, heading.find(':')));
}

std::vector<size_t> inOrderOfTracks(std::span<const Lesson> lessons) {
  std::map<std::string_view, size_t> firstOfTrack;
  std::map<std::string_view, size_t> firstOfChapter;
  std::vector<std::array<size_t, 3>> keys;
  for (const Lesson& lesson : lessons) {
    const size_t place = keys.size();
    keys.push_back({firstOfTrack.try_emplace(trackOf(lesson), place).first->second,
                    firstOfChapter.try_emplace(headingOf(lesson), place).first->second, place});
  }
  std::sort(keys.begin(), keys.end());
  std::vector<size_t> places;
  for (const std::array<size_t, 3>& key : keys) places.push_back(key.back());
  return places;
}

bool meansTrack(std::string_view words, std::string_view track) {
  return equalsIgnoringCase(withoutArticle(words), withoutArticle(track));
}

}  // namespace spillway::course
