#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::shell {

/// Tests are known by their endings, and in other languages by their claims. A submission may be called anything.
enum class Sought : uint8_t { Tests, Submissions };

struct FoundFile {
  std::string path;
  std::string problem;  // for a folder that stands in for its files, why
};

/// The files in and below a folder, in the order of their names. A symbolic link to a folder is followed, unless that
/// folder has been reached already.
std::vector<FoundFile> filesBelow(const std::string& folder, Sought sought);

/// Whether a file or folder is one that a desktop, an archiver or version control has left behind.
bool isClutter(const std::filesystem::path& path);

bool hasExtension(const std::filesystem::path& path, std::string_view extension);

}  // namespace spillway::shell
