#include "web/document/project.h"

#include <algorithm>

namespace spillway::web {

Origin Project::origin() const { return files().canUndo() || files().isRearranged() ? Origin::Typed : present_.origin; }

uint64_t Project::revision() const { return std::max(swappedAt_, files().revision()); }

void Project::open(const Sources& sources, Origin origin) {
  Version opened{FileSet(sources), origin};
  if (opened.files.sources() == files().sources()) {
    files().show({});
    return files().editorOf({}).select({});
  }
  files().forgetUndone();
  later_.clear();
  later_.push_back(std::move(opened));
  swap(later_, earlier_);
  if (earlier_.size() > kMostEarlier) earlier_.erase(earlier_.begin());
}

void Project::removeFile(FileId file) {
  leave();
  files().remove(file);
}

void Project::undo() {
  Editor& editor = files().editorOf(files().shown());
  if (editor.history().canUndo()) return undoTyping(editor);
  // One undo too many in a new tab must not take all the others away.
  const bool hasOtherWork = files().canUndo() || (files().isRearranged() && files().size() > 1);
  if (hasOtherWork || earlier_.empty()) return;
  if (present_.changesWhenLeft != files().changeCount()) later_.clear();
  swap(earlier_, later_);
}

void Project::undoTyping(Editor& editor) {
  const bool isNewRun = std::exchange(changesWhileUndoing_, files().changeCount()) != files().changeCount();
  if (isNewRun || !beforeUndoing_) beforeUndoing_ = files().sources();
  editor.undo();
  if (!editor.history().canUndo()) leftDrafts_.push_back({*std::exchange(beforeUndoing_, {}), Origin::Typed});
}

void Project::redo() {
  Editor& editor = files().editorOf(files().shown());
  if (editor.history().canRedo()) return editor.redo();
  if (!later_.empty() && present_.changesWhenLeft == files().changeCount()) swap(later_, earlier_);
}

void Project::forgetEdits() {
  present_.origin = origin();
  files().forgetEdits();
  earlier_.clear();
  later_.clear();
  beforeUndoing_.reset();
}

void Project::swap(std::vector<Version>& from, std::vector<Version>& to) {
  leave();
  present_.changesWhenLeft = files().changeCount();
  to.push_back(std::exchange(present_, std::move(from.back())));
  from.pop_back();
  beforeUndoing_.reset();
  ++swaps_;
  swappedAt_ = freshRevision();
}

}  // namespace spillway::web
