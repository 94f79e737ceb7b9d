#include "shell/test/feedback_folder.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <string_view>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/share/link_coding.h"
#include "shell/discovery/folders.h"
#include "shell/io/files.h"
#include "shell/io/input.h"
#include "shell/judging/feedback.h"

namespace spillway::shell {
namespace {

constexpr size_t kLongestFeedbackName = 120;

size_t lengthOfSharedFolders(std::span<const std::string> names) {
  std::string_view shared = names.front();
  for (const std::string& name : names)
    shared =
        shared.substr(0, std::mismatch(shared.begin(), shared.end(), name.begin(), name.end()).first - shared.begin());
  return shared.rfind('/') + 1;
}

/// Letters of any script, but nothing that is unseen or turns the text round.
bool isFitForFileName(char32_t code) {
  if (code < 0x80) return isLetterOrDigit(static_cast<char>(code)) || code == '_';
  return (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

// Windows takes these for devices, whatever their ending.
bool isDeviceName(std::string_view stem) {
  static constexpr std::array<std::string_view, 4> kWhole = {"con", "prn", "aux", "nul"};
  static constexpr std::array<std::string_view, 2> kNumbered = {"com", "lpt"};
  return findWord(stem, kWhole) || (stem.size() == 4 && findWord(stem.substr(0, 3), kNumbered));
}

std::string feedbackStemOf(std::string_view name) {
  if (hasExtension(name, ".sir") || hasExtension(name, ".txt")) name.remove_suffix(4);
  std::string stem;
  while (!name.empty() && stem.size() < kLongestFeedbackName) {
    const Character character = firstCharacter(name);
    if (isFitForFileName(character.code)) {
      stem += name.substr(0, character.length);
    } else if (!stem.empty() && stem.back() != '-') {
      stem += '-';
    }
    name.remove_prefix(character.length);
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() || isDeviceName(stem) ? stem + "_" : stem;
}

}  // namespace

std::vector<std::string> feedbackNamesFor(std::span<const std::string> submissions) {
  const size_t shared = submissions.empty() ? 0 : lengthOfSharedFolders(submissions);
  std::vector<std::string> names;
  std::set<std::string> taken;
  const auto take = [&](std::string name) {
    std::transform(name.begin(), name.end(), name.begin(), asciiLower);
    return taken.insert(std::move(name)).second;
  };
  for (const std::string& submission : submissions) {
    const std::string stem = feedbackStemOf(std::string_view(submission).substr(shared));
    std::string name = stem + ".txt";
    // No stem has a dot, so this takes no other student's name.
    for (size_t number = 2; !take(name); ++number) name = fmt::format("{}.{}.txt", stem, number);
    names.push_back(std::move(name));
  }
  return names;
}

std::optional<Failure> prepareFeedbackFolder(const std::string& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && std::filesystem::is_directory(folder, error)) return std::nullopt;
  return Failure{fmt::format("--feedback needs a folder, and cannot make '{}': {}", folder, error.message())};
}

std::optional<Failure> saveFeedback(const std::string& folder, const std::string& name, const std::string& contents) {
  const std::string path = (std::filesystem::path(folder) / name).string();
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::symlink_status(path, ignored);
  if (std::filesystem::exists(status) && !(std::filesystem::is_regular_file(status) && isFeedback(readStart(path))))
    return Failure{fmt::format("--feedback will not write to '{}', which is there already and is no feedback", path)};
  return replaceFile(path, contents);
}

}  // namespace spillway::shell
