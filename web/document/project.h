#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/base/sources.h"
#include "web/document/file_set.h"

namespace spillway::web {

/// Whether a program is the user's work, or was only opened and can be had again from where it came.
enum class Origin : uint8_t { Opened, Typed };

struct Draft {
  Sources sources;
  Origin origin;

  bool operator==(const Draft&) const = default;
};

/// The program in the editor, and those whose place it has taken.
///
/// Undo works on the file that is shown. Once no file has anything left to undo, it brings back the program before.
class Project {
 public:
  explicit Project(const Sources& sources) : present_{FileSet(sources), Origin::Opened} {}

  FileSet& files() { return present_.files; }
  const FileSet& files() const { return present_.files; }
  Origin origin() const;
  /// Changes whenever the files' sources would.
  uint64_t revision() const;
  /// How often another program has taken the place of the whole: by `open`, or by undoing or redoing that.
  uint64_t swaps() const { return swaps_; }

  /// Puts another program in place of this one, as one step of undo.
  void open(const Sources& sources, Origin origin = Origin::Opened);
  /// The history gets the program as it was, so that the file is not lost even with the page.
  void removeFile(FileId file);
  void undo();
  void redo();
  /// Leaves nothing to undo or redo, so that no earlier text can be had back.
  void forgetEdits();

  /// The programs that have gone from the editor since the last call, the oldest first: by `open`, by undoing or
  /// redoing that, by losing a file, or by undoing all that was typed in one.
  std::vector<Draft> takeLeftDrafts() { return std::exchange(leftDrafts_, {}); }

 private:
  static constexpr size_t kMostEarlier = 100;

  struct Version {
    FileSet files;
    Origin origin;                 // until it is edited
    uint64_t changesWhenLeft = 0;  // after one more, redo no longer leads away from it
  };

  void leave() { leftDrafts_.push_back({files().sources(), origin()}); }
  void swap(std::vector<Version>& from, std::vector<Version>& to);
  void undoTyping(Editor& editor);

  Version present_;
  std::vector<Version> earlier_;
  std::vector<Version> later_;
  std::vector<Draft> leftDrafts_;
  uint64_t swaps_ = 0;
  uint64_t swappedAt_ = 0;

  // The program as it was before the present run of undoing began, and its count of changes, which ends that run.
  std::optional<Sources> beforeUndoing_;
  uint64_t changesWhileUndoing_ = 0;
};

}  // namespace spillway::web
