#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "web/workspace/workspace.h"

namespace spillway::web {

/// Whether a file is small enough to be read. If not, the workspace's notice says so.
bool admitFile(Workspace& workspace, std::string_view name, uint64_t size);

/// Opens a file's text, or the link that it holds. Anything else leaves a notice, and changes nothing.
void openFile(Workspace& workspace, std::string_view name, std::string bytes);

/// Asks for the text to be downloaded, under the name of its first function.
void saveSource(Workspace& workspace);

}  // namespace spillway::web
