#include <optional>
#include <utility>

#include "web/document/dialects.h"
#include "web/parts/help_view.h"
#include "web/parts/views.h"
#include "web/source/completer.h"
#include "web/source/completion_view.h"
#include "web/source/editor_view.h"
#include "web/source/file_bar_view.h"
#include "web/source/find_view.h"
#include "web/source/source_feature.h"
#include "web/ui/editor_keys.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

class SourcePanel final : public PanelView {
 public:
  explicit SourcePanel(SourceFeature& feature)
      : feature_(feature),
        files_(feature.workspace(), feature.fileCommands()),
        view_(feature.workspace()),
        find_(feature.workspace()) {}

  void draw(Workspace& workspace, Panel& panel) override {
    ImRect body = panel.body();
    files_.draw(panel, body);
    Document& document = workspace.document();
    const std::pair before(document.editor().selection(), document.revision());
    if (workspace.keys().goToSourcePanel()) applyKeys(workspace);
    find_.draw(body);
    Editor& editor = document.editor();
    if (before != std::pair(editor.selection(), document.revision())) {
      view_.revealCaret();
      workspace.attendToCaret();
    }
    followAttention(workspace.attention(), document.files().shown());

    const EditorView::Result result = view_.draw(body, find_);
    followPointer(workspace, result);
    panel.remark(feature_.status(), palette().faint);
    completer_.closeIfStale(editor);
    if (completer_.isOpen() && result.caret) drawCompletions(completer_, editor, *result.caret);
  }

 private:
  void applyKeys(Workspace& workspace) {
    const ImGuiIO& io = ImGui::GetIO();
    Document& document = workspace.document();
    if (ImGui::IsKeyPressed(ImGuiKey_F8))
      return workspace.goToError(io.KeyShift ? Direction::Backwards : Direction::Forwards);
    if (workspace.keys().goTo(KeyHolder::Source) && takeCompletionKeys(completer_, document)) return;
    if (find_.takeKeys() || takeProgramKeys(workspace)) return;
    const bool isTyping =
        !io.InputQueueCharacters.empty() || (completer_.isOpen() && ImGui::IsKeyPressed(ImGuiKey_Backspace));
    if (applyEditorKeys(document.editor(), view_.linesPerPage()) && isTyping) completer_.followTyping(document);
  }

  /// Those that reach beyond one file's editor. Returns whether there were any.
  static bool takeProgramKeys(Workspace& workspace) {
    Document& document = workspace.document();
    const ImGuiIO& io = ImGui::GetIO();
    if (isShortcutPressed(ImGuiKey_Z) || isShortcutPressed(ImGuiKey_Y)) {
      isShortcutPressed(ImGuiKey_Y) || io.KeyShift ? document.project().redo() : document.project().undo();
    } else if (isShortcutPressed(ImGuiKey_V) && *ImGui::GetClipboardText()) {
      document.editor().paste(readableText(ImGui::GetClipboardText(), document.language()));
    } else {
      return false;
    }
    return true;
  }

  void followAttention(Attention& attention, FileId shown) {
    if (std::exchange(seenCaretReveals_, attention.caretReveals()) != attention.caretReveals()) view_.revealCaret();
    if (const std::optional<Line> line = attention.takeLineToReveal(); line && line->file() == shown)
      view_.revealLine(line->number() - 1);
  }

  void followPointer(Workspace& workspace, const EditorView::Result& result) {
    if (result.pointed) pointAt(*result.pointed);
    if (result.clickedMargin) workspace.run().toggleBreakpoint(workspace.document().lineAt(*result.clickedMargin));
    if (!result.isSelecting) return;
    workspace.keys().giveTo(KeyHolder::Source);
    workspace.attendToCaret();
  }

  void pointAt(const EditorView::Pointed& pointed) {
    feature_.workspace().attention().hover(feature_.subjectAt(pointed.line, pointed.offsetInLine));
    if (!pointed.isResting || !pointed.offsetInLine) return;
    if (const std::optional<Help> help = feature_.helpAt(pointed.line, *pointed.offsetInLine))
      showHelp(*help, pointed.word);
  }

  SourceFeature& feature_;
  FileBar files_;
  EditorView view_;
  FindBar find_;
  Completer completer_;
  uint64_t seenCaretReveals_ = 0;
};

}  // namespace

std::unique_ptr<View> viewOf(SourceFeature& feature) { return std::make_unique<SourcePanel>(feature); }

}  // namespace spillway::web
