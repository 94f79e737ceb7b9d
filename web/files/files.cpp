#include "web/files/files.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/share/link.h"

namespace spillway::web {
namespace {

void refuse(Workspace& workspace, std::string_view name, std::string_view reason) {
  workspace.notices().post({Notice::Is::BadLink, fmt::format("Not opened: {} {}.", printable(name), reason)});
}

}  // namespace

bool admitFile(Workspace& workspace, std::string_view name, uint64_t size) {
  if (size <= limits::kSourceBytes) return true;
  refuse(workspace, name, fmt::format("is larger than the limit of {} MiB", limits::kSourceBytes / limits::kMebibyte));
  return false;
}

void openFile(Workspace& workspace, std::string_view name, std::string bytes) {
  const std::string text = decodeText(std::move(bytes));
  if (text.find('\0') != std::string::npos) return refuse(workspace, name, "is not a text file");
  if (holdsLink(text)) {
    workspace.openLink(text);
    return;
  }
  workspace.openFile(text);
}

void saveSource(Workspace& workspace) {
  const Listing& listing = workspace.document().listing();
  const std::string stem = listing.empty() ? "untitled" : listing[idAt<FunctionId>(0)].name;
  workspace.host().download({stem + ".sir", "text/plain", workspace.wholeText()});
}

}  // namespace spillway::web
