#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/sources.h"
#include "web/editor/editor.h"
#include "web/editor/revision.h"

namespace spillway::web {

/// A file of the program, with its own caret and its own undo.
struct EditedFile {
  std::string name;
  Language language;
  Editor editor;
};

/// The files of one program, of which one is shown. There is always one, and no two have the same name.
class FileSet {
 public:
  explicit FileSet(const Sources& sources);

  size_t size() const { return files_.size(); }
  IdRange<FileId> ids() const { return IdRange<FileId>(files_.size()); }
  const EditedFile& operator[](FileId file) const { return files_[indexOf(file)]; }
  Editor& editorOf(FileId file) { return files_[indexOf(file)].editor; }
  /// A folder may not tell capitals from small letters, so neither does this.
  std::optional<FileId> named(std::string_view name) const;
  Sources sources() const;

  FileId shown() const { return shown_; }
  void show(FileId file) { shown_ = file; }

  /// Changes whenever `sources` would.
  uint64_t revision() const;
  /// Grows with every change but undoing and redoing.
  uint64_t changeCount() const;
  bool canUndo() const;
  /// Whether a file has been added, removed or renamed.
  bool isRearranged() const { return rearrangements_ > 0; }

  // Each of these gives a file a number if its name is taken. Those that add one need room, and show it.
  bool hasRoomFor(size_t more) const { return size() + more <= kMostFiles; }
  void add(SourceFile file);
  /// An ending chooses the language.
  void rename(FileId file, std::string_view name);
  void setLanguage(FileId file, Language language);

  /// There must be another.
  void remove(FileId file);
  /// The latest last.
  std::span<const EditedFile> removed() const { return removed_; }
  void bringBack(size_t index);

  void forgetUndone();
  /// Leaves nothing to undo, redo or bring back.
  void forgetEdits();

 private:
  void append(EditedFile file);
  void settle(FileId file, std::string_view name, Language language);
  void noteRearrangement();

  std::vector<EditedFile> files_;
  std::vector<EditedFile> removed_;
  FileId shown_{};
  uint64_t rearrangements_ = 0;
  uint64_t rearrangedAt_ = freshRevision();
};

}  // namespace spillway::web
