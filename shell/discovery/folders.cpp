#include "shell/discovery/folders.h"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/source/claim_comments.h"
#include "shell/io/input.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

// A file of another language may lie there for its own tools' sake, so it takes a claim to make it a test.
bool isTest(const fs::path& path) {
  const std::optional<Language> language = languageOfFile(path.filename().string());
  if (!language) return hasExtension(path, ".links") || hasExtension(path, ".snap");
  if (*language == Language::Sir) return true;
  std::error_code ignored;
  if (hasExtension(path, ".json") || !fs::is_regular_file(path, ignored)) return false;
  const Result<std::string> text = readText(path.string());
  const std::vector<std::string_view> lines = text ? linesOf(*text) : std::vector<std::string_view>();
  return std::any_of(lines.begin(), lines.end(), [&](std::string_view line) {
    const std::string_view claim = trimmed(front::claimIn(line, *language).value_or(""));
    const std::string_view first = claim.substr(0, claim.find_first_of(" \t"));
    return equalsIgnoringCase(first, "test") || equalsIgnoringCase(first, "expect");
  });
}

class FolderWalk {
 public:
  FolderWalk(const fs::path& top, Sought sought) : top_(top), sought_(sought) {
    // A link to a folder above is a loop.
    std::error_code ignored;
    for (fs::path above = fs::canonical(top, ignored); above.has_relative_path();) {
      above = above.parent_path();
      visited_.insert(above);
    }
  }

  // Links come last, so that a folder that can be reached in both ways goes by its own name.
  std::vector<FoundFile> run() {
    folders_.insert(top_);
    while (!folders_.empty() || !links_.empty()) {
      std::set<fs::path>& pending = folders_.empty() ? links_ : folders_;
      visit(pending.extract(pending.begin()).value());
    }
    std::sort(files_.begin(), files_.end(), [](const FoundFile& a, const FoundFile& b) { return a.path < b.path; });
    return std::move(files_);
  }

 private:
  // A folder that cannot be read is one failure, and hides none of its neighbours.
  void visit(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    if (!error && !visited_.insert(real).second) return;
    bool isEmpty = true;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      if (isClutter(*entry)) continue;
      isEmpty = false;
      add(*entry);
    }
    if (error) {
      files_.push_back({folder.string(), fmt::format("cannot read '{}': {}", folder.string(), error.message())});
    } else if (isEmpty && sought_ == Sought::Submissions) {
      files_.push_back({folder.string(), "the folder is empty"});
    }
  }

  void add(const fs::directory_entry& entry) {
    std::error_code ignored;
    if (entry.is_directory(ignored)) {
      (entry.is_symlink(ignored) ? links_ : folders_).insert(entry.path());
    } else if (sought_ == Sought::Submissions || isTest(entry)) {
      files_.push_back({entry.path().string()});
    }
  }

  fs::path top_;
  Sought sought_;
  std::set<fs::path> folders_;
  std::set<fs::path> links_;
  std::set<fs::path> visited_;
  std::vector<FoundFile> files_;
};

}  // namespace

std::vector<FoundFile> filesBelow(const std::string& folder, Sought sought) { return FolderWalk(folder, sought).run(); }

bool isClutter(const fs::path& path) {
  static constexpr std::array<std::string_view, 7> kNames = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini",
                                                             ".git",     ".hg",       ".svn"};
  const std::string name = path.filename().string();
  return name.starts_with("._") || findWord(name, kNames).has_value();
}

bool hasExtension(const fs::path& path, std::string_view extension) {
  return equalsIgnoringCase(path.extension().string(), extension);
}

}  // namespace spillway::shell
