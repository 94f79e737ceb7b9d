#include "web/document/file_set.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "web/document/dialects.h"
#include "web/document/file_names.h"

namespace spillway::web {

FileSet::FileSet(const Sources& sources) {
  for (const SourceFile& file : sources) add(file);
  shown_ = {};
  rearrangements_ = 0;
}

std::optional<FileId> FileSet::named(std::string_view name) const {
  for (const FileId file : ids()) {
    if (equalsIgnoringCase((*this)[file].name, name)) return file;
  }
  return std::nullopt;
}

Sources FileSet::sources() const {
  Sources all;
  for (const auto& [name, language, editor] : files_) all.add({name, language, editor.text()});
  return all;
}

uint64_t FileSet::revision() const {
  uint64_t latest = rearrangedAt_;
  for (const EditedFile& file : files_) latest = std::max(latest, file.editor.buffer().revision());
  return latest;
}

uint64_t FileSet::changeCount() const {
  uint64_t count = rearrangements_;
  for (const EditedFile& file : files_) count += file.editor.history().count();
  for (const EditedFile& file : removed_) count += file.editor.history().count();
  return count;
}

bool FileSet::canUndo() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const EditedFile& file) { return file.editor.history().canUndo(); });
}

void FileSet::add(SourceFile file) {
  makeReadable(file);
  append({std::move(file.name), file.language, Editor(file.text)});
}

void FileSet::rename(FileId file, std::string_view name) {
  settle(file, name, languageOfFile(name).value_or((*this)[file].language));
}

void FileSet::setLanguage(FileId file, Language language) {
  SourceFile source{(*this)[file].name, language, editorOf(file).text()};
  makeReadable(source);
  editorOf(file).amend(source.text);
  settle(file, source.name, language);
}

void FileSet::remove(FileId file) {
  removed_.push_back(std::move(files_[indexOf(file)]));
  files_.erase(files_.begin() + indexOf(file));
  if (shown_ > file || indexOf(shown_) == size()) shown_ = idAt<FileId>(indexOf(shown_) - 1);
  noteRearrangement();
}

void FileSet::bringBack(size_t index) {
  append(std::move(removed_[index]));
  removed_.erase(removed_.begin() + static_cast<ptrdiff_t>(index));
}

void FileSet::forgetUndone() {
  for (EditedFile& file : files_) file.editor.forgetUndone();
}

void FileSet::forgetEdits() {
  for (EditedFile& file : files_) file.editor.forgetEdits();
  removed_.clear();
}

void FileSet::append(EditedFile file) {
  const std::string name = std::exchange(file.name, {});
  const Language language = file.language;
  shown_ = idAt<FileId>(size());
  files_.push_back(std::move(file));
  settle(shown_, name, language);
}

void FileSet::settle(FileId file, std::string_view name, Language language) {
  const std::string wanted = nameFor(name, language);
  const std::string_view stem = stemOf(wanted);
  std::string free = wanted;
  for (size_t number = 2; named(free).value_or(file) != file; ++number)
    free = fmt::format("{}{}{}", stem, number, wanted.substr(stem.size()));
  EditedFile& settled = files_[indexOf(file)];
  settled.name = std::move(free);
  settled.language = language;
  settled.editor.setHabits(habitsOf(language));
  noteRearrangement();
}

void FileSet::noteRearrangement() {
  ++rearrangements_;
  rearrangedAt_ = freshRevision();
}

}  // namespace spillway::web
