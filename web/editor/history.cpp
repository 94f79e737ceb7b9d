#include "web/editor/history.h"

#include <utility>

namespace spillway::web {
namespace {

bool joinTyping(Edit& run, const Edit& edit) {
  const bool endsWord = edit.inserted.starts_with(' ') && !run.inserted.ends_with(' ');
  if (endsWord || !edit.removed.empty() || edit.offset != run.offset + run.inserted.size()) return false;
  run.inserted += edit.inserted;
  return true;
}

bool joinErasing(Edit& run, const Edit& edit) {
  if (edit.offset == run.offset) {
    run.removed += edit.removed;
    return true;
  }
  if (edit.offset + edit.removed.size() != run.offset) return false;
  run.removed.insert(0, edit.removed);
  run.offset = edit.offset;
  return true;
}

bool join(Edit& run, const Edit& edit) {
  if (run.kind != edit.kind || edit.kind == Edit::Kind::Whole) return false;
  return edit.kind == Edit::Kind::Typing ? joinTyping(run, edit) : joinErasing(run, edit);
}

}  // namespace

void History::record(Edit edit) {
  forgetUndone();
  ++count_;
  if (runIsOpen_ && join(edits_.back(), edit)) {
    edits_.back().after = edit.after;
    return;
  }
  edits_.push_back(std::move(edit));
  if (edits_.size() > kMostSteps) edits_.pop_front();
  applied_ = edits_.size();
  runIsOpen_ = true;
}

const Edit* History::undo() {
  endRun();
  return canUndo() ? &edits_[--applied_] : nullptr;
}

const Edit* History::redo() {
  endRun();
  return canRedo() ? &edits_[applied_++] : nullptr;
}

}  // namespace spillway::web
