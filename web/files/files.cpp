#include "web/files/files.h"

#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "core/share/link.h"
#include "web/document/file_names.h"

namespace spillway::web {
namespace {

void refuse(Workspace& workspace, std::string_view name, std::string_view reason) {
  workspace.notices().post({Notice::Is::BadLink, fmt::format("Not opened: {} {}.", printable(name), reason)});
}

std::optional<Sources> sourcesOf(Workspace& workspace, std::vector<ChosenFile> files, size_t present) {
  if (present + files.size() > kMostFiles) {
    workspace.notices().post({Notice::Is::BadLink, fmt::format("Not opened: {}.", tooManyFiles().message)});
    return std::nullopt;
  }
  Sources sources;
  for (auto& [name, bytes] : files) {
    std::string text = decodeText(std::move(bytes));
    if (text.find('\0') != std::string::npos) {
      refuse(workspace, name, "is not a text file");
      return std::nullopt;
    }
    sources.add({name, languageOfFile(name).value_or(Language::Sir), std::move(text)});
  }
  return sources;
}

}  // namespace

bool admitFile(Workspace& workspace, std::string_view name, uint64_t size) {
  if (size <= limits::kSourceBytes) return true;
  refuse(workspace, name, fmt::format("is larger than the limit of {} MiB", limits::kSourceBytes / limits::kMebibyte));
  return false;
}

void openFiles(Workspace& workspace, std::vector<ChosenFile> files) {
  const std::optional<Sources> sources = sourcesOf(workspace, std::move(files), 0);
  if (!sources) return;
  if (const std::string& text = (*sources)[FileId{}].text; sources->size() == 1 && holdsLink(text)) {
    workspace.openLink(text);
  } else {
    workspace.openFiles(*sources);
  }
}

void addFiles(Workspace& workspace, std::vector<ChosenFile> files) {
  FileSet& present = workspace.document().files();
  const std::optional<Sources> sources = sourcesOf(workspace, std::move(files), present.size());
  if (!sources) return;
  for (const SourceFile& file : *sources) present.add(file);
  workspace.catchUp();
  workspace.showFile(present.shown());
}

void saveSource(Workspace& workspace) {
  const Listing& listing = workspace.document().listing();
  Sources sources = workspace.wholeSources();
  if (SourceFile& first = sources[FileId{}]; sources.size() == 1 && first.name == defaultFileName(first.language))
    first.name = nameFor(listing.empty() ? "untitled" : listing.nameOf({}), first.language);
  for (SourceFile& file : sources) workspace.host().download({file.name, "text/plain", std::move(file.text)});
}

}  // namespace spillway::web
