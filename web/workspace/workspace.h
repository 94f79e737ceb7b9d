#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "web/document/attention.h"
#include "web/document/document.h"
#include "web/document/notices.h"
#include "web/run/run_variable.h"
#include "web/run/runner.h"
#include "web/workspace/feature.h"
#include "web/workspace/host.h"
#include "web/workspace/keys.h"
#include "web/workspace/panels.h"

namespace spillway::web {

/// What the features share, and the actions that cut across it. It knows no feature, and nothing in it draws.
class Workspace : private Runner::Owner {
 public:
  /// The host and the table must outlive it.
  Workspace(Host& host, std::span<const FeatureRow> table, std::string_view text);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  Host& host() const { return host_; }
  Document& document() { return document_; }
  const Document& document() const { return document_; }
  Attention& attention() { return attention_; }
  const Attention& attention() const { return attention_; }
  Runner& run() { return run_; }
  const Runner& run() const { return run_; }
  Keys& keys() { return keys_; }
  const Keys& keys() const { return keys_; }
  Notices& notices() { return notices_; }
  const Notices& notices() const { return notices_; }
  Panels& panels() { return panels_; }
  const Panels& panels() const { return panels_; }

  /// The feature that has one of the roles in roles.h, or that is of a class. Null if the table has none.
  template <class Role>
  Role* find() const {
    for (const Panels::Entry& entry : panels_.all()) {
      if (auto* found = dynamic_cast<Role*>(&entry.feature())) return found;
    }
    return nullptr;
  }

  /// Undo brings back the program that these replace.
  void open(Sources sources, Origin origin = Origin::Opened, From from = From::Page);
  /// One file, in our own language.
  void open(std::string_view text, Origin origin = Origin::Opened) { open(oneFile(std::string(text)), origin); }
  /// Returns whether it opened. If not, the notice says why.
  bool openLink(std::string_view link);
  void openFiles(const Sources& sources);
  /// Takes up a text again, with what `view` gave for it.
  void resume(const Draft& draft, std::string_view savedView);
  /// Says that the text is an earlier edit of `start`, a text or a link, and offers to go back to that.
  void offerStart(std::string start, Language language = Language::Sir);
  void startAgain();

  Result<std::string> link() const;
  /// The files as they are saved, with all that a feature has kept out of the editor.
  Sources wholeSources() const;
  /// All that a link keeps but the text.
  std::string view() const;
  /// Whether a program is blank or comes with the page, so that there is no need to keep it.
  bool isStock(const Sources& sources) const;

  /// Whether the program is no longer as it was opened.
  bool isEdited() const { return document_.sources() != opened_; }

  void undo();
  /// Turns to a tab. The keys stay with a run, and otherwise go to the file.
  void showFile(FileId file);
  void setLanguage(FileId file, Language language);
  void setOption(std::string_view key, std::string_view value);
  void setSyntax(decode::Syntax syntax);

  /// Moves the caret, and gives the editor the keys.
  void goTo(size_t offset) { goTo(Selection::at(offset)); }
  void goTo(Selection selection);
  void goTo(FileId file, size_t offset);
  /// Goes to the next error after the caret, or the last before it, and round the end of the files.
  void goToError(Direction direction);
  void attendToCaret();
  /// Selects something outside the source, and asks for its place in the source to be shown.
  void select(const Subject& subject);
  void select(InstructionRef at) { select(Subject{Subject::Is::Instruction, at.function, at.index}); }
  /// The same, and a move that is under way does not take the selection to where it ends.
  void selectDespiteMove(InstructionRef at);
  void selectLine(Line line);
  /// Turns to its file's tab, and scrolls to it.
  void reveal(Line line);
  /// The line of what is selected. The interpreter's need not be that of any instruction.
  Line selectedLine() const;
  /// The variable of a paused run that is pointed at or selected, if any.
  std::optional<RunVariable> litVariable() const;

  /// Compiles if that is due, and works on the run, the tests and the features for one slice.
  Progress work();
  void catchUp() final;

 private:
  void follow(RunEvent event) final;
  void selectPlaceOfRun();
  void beginText(From from);
  void offerMeantLanguage();
  void receive(Link& link, From from, std::string firstName);
  Link toSend(ViewKeys keys) const;

  Host& host_;
  Document document_;
  Attention attention_{document_.listing()};
  Notices notices_;
  Runner run_{document_, notices_, *this};
  Keys keys_;
  Panels panels_;

  Sources opened_;
  std::optional<InstructionRef> selectionOnArrival_;
};

}  // namespace spillway::web
