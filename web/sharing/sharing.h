#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/workspace/workspace.h"

/// Links on their way out of the page, and into it.
namespace spillway::web {

/// What the workspace's link gives away or leaves out.
std::vector<LinkRemark> remarksOnLink(const Workspace& workspace);

/// Whether a paste opens a program. In a comment or a string, a link is only text.
bool opensAsLink(std::string_view pasted, std::string_view lineBeforeCaret, Language language = Language::Sir);

}  // namespace spillway::web
