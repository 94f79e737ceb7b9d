#include "shell/discovery/snapshot_files.h"

#include <filesystem>

#include "core/base/utf8.h"

namespace spillway::shell {

std::string snapshotPathFor(const std::string& sourcePath) {
  std::filesystem::path path(sourcePath);
  return equalsIgnoringCase(path.extension().string(), ".sir") ? path.replace_extension(".snap").string()
                                                               : sourcePath + ".snap";
}

bool hasSourceBeside(const std::string& snapshotPath) {
  const std::string stem = std::filesystem::path(snapshotPath).replace_extension().string();
  const auto isSource = [&](std::string_view ending) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(stem + std::string(ending), ignored);
    return std::filesystem::exists(status) && !std::filesystem::is_directory(status);
  };
  return isSource(".sir") || isSource(".SIR") || isSource(".Sir") || isSource("");
}

bool isSnapshot(std::string_view start) {
  return decodeText(std::string(start)).find(kSnapshotMark) != std::string::npos;
}

}  // namespace spillway::shell
