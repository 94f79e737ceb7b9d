#include "shell/testing/subjects.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/course/lines.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

bool hasExtension(const fs::path& path, std::string_view extension) {
  return equalsIgnoringCase(path.extension().string(), extension);
}

bool isComment(std::string_view line) {
  return line.empty() || line.starts_with(';') || line.starts_with("//") ||
         (line.starts_with('#') && !line.starts_with("#v"));
}

class Finder {
 public:
  std::vector<Subject> find(std::span<const std::string> inputs) {
    const auto linkCount = std::count_if(inputs.begin(), inputs.end(), looksLikeAddress);
    size_t linkNumber = 0;
    for (const std::string& input : inputs) {
      std::error_code ignored;
      if (input == "-") {
        subjects_.push_back({.name = "<stdin>", .early = readInput(input)});
      } else if (looksLikeAddress(input)) {
        subjects_.push_back({linkCount == 1 ? "<link>" : fmt::format("<link {}>", ++linkNumber), input});
      } else if (fs::is_directory(input, ignored)) {
        addFolder(input);
      } else {
        addFile(input);
      }
    }
    return std::move(subjects_);
  }

 private:
  void addFailure(std::string name, Failure failure) {
    subjects_.push_back({.name = std::move(name), .early = std::move(failure)});
  }

  // A folder that cannot be read is one failure, and hides none of its neighbours.
  void addFolder(const std::string& top) {
    std::vector<std::string> files;
    for (std::vector<fs::path> folders = {top}; !folders.empty();) {
      const fs::path folder = folders.back();
      folders.pop_back();
      std::error_code error;
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        if (!entry->is_directory(ignored)) {
          if (hasExtension(*entry, ".sir") || hasExtension(*entry, ".links")) files.push_back(entry->path().string());
        } else if (!entry->is_symlink(ignored)) {
          folders.push_back(*entry);
        }
      }
      if (error) addFailure(folder.string(), {fmt::format("cannot read '{}': {}", folder.string(), error.message())});
    }
    std::sort(files.begin(), files.end());
    for (const std::string& file : files) addFile(file);
  }

  void addFile(const std::string& path) {
    if (hasExtension(path, ".links")) return addLinks(path);
    subjects_.push_back({path, path, true});
  }

  void addLinks(const std::string& path) {
    Result<std::string> bytes = readBytes(path, limits::kSourceBytes);
    if (!bytes) return addFailure(path, bytes.failure());
    const std::string text = decodeText(std::move(*bytes));
    size_t number = 0;
    for (const course::Line& line : course::linesOf(text)) {
      const std::string link(course::trimmed(line.span.of(text)));
      const std::string name = fmt::format("{}:{}", path, ++number);
      if (isComment(link)) continue;
      if (looksLikeAddress(link)) {
        subjects_.push_back({name, link});
      } else {
        addFailure(name, {fmt::format("expected a link, but found {}", inQuotes(link))});
      }
    }
  }

  std::vector<Subject> subjects_;
};

}  // namespace

std::vector<Subject> findSubjects(std::span<const std::string> inputs) { return Finder().find(inputs); }

}  // namespace spillway::shell
