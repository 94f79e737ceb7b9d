#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "web/workspace/workspace.h"

namespace spillway::web {

/// Whether a file is small enough to be read. If not, the workspace's notice says so.
bool admitFile(Workspace& workspace, std::string_view name, uint64_t size);

struct ChosenFile {
  std::string name;
  std::string bytes;
};

/// Opens them as one program, each in the language of its ending, or else the link that the only one holds. If any is
/// not text, a notice says so and nothing changes.
void openFiles(Workspace& workspace, std::vector<ChosenFile> files);
/// The same, but they join the program that is there.
void addFiles(Workspace& workspace, std::vector<ChosenFile> files);

/// Asks for each file to be downloaded. A lone one that was never named is called after its first function.
void saveSource(Workspace& workspace);

}  // namespace spillway::web
