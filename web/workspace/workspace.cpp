#include "web/workspace/workspace.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/course/handing_out.h"
#include "core/front/settings.h"
#include "core/share/link.h"
#include "web/document/foothold.h"
#include "web/workspace/view_keys.h"

namespace spillway::web {

Workspace::Workspace(Host& host, std::span<const FeatureRow> table, std::string_view text)
    : host_(host), document_(oneFile(std::string(text))) {
  panels_.install(table, *this);
  beginText(From::Page);
}

void Workspace::beginText(From from) {
  opened_ = document_.sources();
  attention_.reset();
  attention_.selectOpening();
  run_.followOtherText();
  keys_.giveTo(KeyHolder::Source);
  notices_.dismiss();
  for (const Panels::Entry& entry : panels_.all()) entry.feature().textOpened(from);
  panels_.withdrawTabs();
  panels_.showDetailsAlone(false);
}

void Workspace::open(Sources sources, Origin origin, From from) {
  const bool wasEdited = isEdited();
  const uint64_t revision = document_.revision();
  for (SourceFile& file : sources) file.text = decodeText(std::move(file.text));
  document_.project().open(sources, origin);
  document_.forgetResults();
  document_.compile();
  beginText(from);
  attention_.revealCaret();
  if (wasEdited && document_.revision() != revision)
    notices_.post({Notice::Is::TextReplaced, "Your text was replaced."});
  offerMeantLanguage();
}

void Workspace::offerMeantLanguage() {
  for (const FileId file : document_.files().ids()) {
    const std::optional<Language> meant = document_.compilation()->meantLanguageOf(file);
    if (!meant) continue;
    const std::string name = document_.files().size() > 1 ? document_.files()[file].name : "This";
    return notices_.post({.is = Notice::Is::OtherLanguage,
                          .message = fmt::format("{} looks like {}.", name, infoOf(*meant).title),
                          .language = *meant,
                          .file = file});
  }
}

bool Workspace::openLink(std::string_view link) {
  Result<Link> read = readLink(link);
  if (!read) {
    notices_.post({Notice::Is::BadLink, "Not opened: " + read.error() + "."});
    return false;
  }
  receive(*read, From::Link, std::string((*read)["name"]));
  restoreView(*this, *read);
  return true;
}

void Workspace::openFiles(const Sources& sources) {
  Link files = Link::to(sources);
  receive(files, From::File, sources[FileId{}].name);
}

void Workspace::receive(Link& link, From from, std::string firstName) {
  for (const Panels::Entry& entry : panels_.all()) entry.feature().takeFrom(link);
  open(link.sources(std::move(firstName)), Origin::Opened, from);
}

void Workspace::resume(const Draft& draft, std::string_view savedView) {
  const Result<Link> view = readLink(savedView);
  open(draft.sources, draft.origin, view ? From::Draft : From::Page);
  if (view) restoreView(*this, *view);
}

void Workspace::offerStart(std::string start, Language language) {
  notices_.post({Notice::Is::EditResumed, "This is the text as you left it.", std::move(start), language});
}

void Workspace::startAgain() {
  if (!notices_.shows(Notice::Is::EditResumed)) return;
  const Notice offer = *notices_.current();
  if (isLink(offer.start)) {
    openLink(offer.start);
  } else {
    open(oneFile(offer.start, offer.language));
  }
}

Link Workspace::toSend(ViewKeys keys) const {
  Link link = Link::to(document_.sources());
  link.view = std::move(keys);
  for (const Panels::Entry& entry : panels_.all()) entry.feature().putInto(link);
  return link;
}

Result<std::string> Workspace::link() const {
  Link link = toSend(linkKeysOf(*this));
  course::handOut(link);
  return writeLink(link, host_.linkBase());
}

Sources Workspace::wholeSources() const { return toSend({}).sources(document_.files()[FileId{}].name); }

std::string Workspace::view() const { return *writeLink({"", viewKeysOf(*this)}, ""); }

bool Workspace::isStock(const Sources& sources) const {
  const auto isBlank = [](const SourceFile& file) { return file.text.find_first_not_of(" \t\n") == std::string::npos; };
  const auto supplies = [&](const Panels::Entry& entry) { return entry.feature().supplies(sources); };
  return std::all_of(sources.begin(), sources.end(), isBlank) ||
         std::any_of(panels_.all().begin(), panels_.all().end(), supplies);
}

void Workspace::undo() {
  document_.project().undo();
  goTo(document_.editor().selection().caret);
}

void Workspace::showFile(FileId file) {
  document_.files().show(file);
  attention_.takeLineToReveal();
  if (run_.session() && keys_.areWith(KeyHolder::Listing)) return;
  keys_.giveTo(KeyHolder::Source);
  attendToCaret();
}

void Workspace::setLanguage(FileId file, Language language) {
  if (document_.files()[file].language == language) return;
  document_.files().setLanguage(file, language);
  catchUp();
  showFile(file);
}

void Workspace::setOption(std::string_view key, std::string_view value) {
  catchUp();
  std::optional<Foothold> foothold;
  if (document_.hasCode() && attention_.selected()) foothold.emplace(attention_, document_.listing());
  Sources sources = document_.sources();
  const FileId changed = front::writeSetting(sources, key, value);
  document_.files().editorOf(changed).amend(sources[changed].text);
  catchUp();
  if (foothold && document_.hasCode()) foothold->regain(attention_, document_.listing());
}

void Workspace::setSyntax(decode::Syntax syntax) {
  document_.setSyntax(syntax);
  run_.followSyntax();
}

void Workspace::goTo(Selection selection) {
  document_.editor().select(selection);
  keys_.giveTo(KeyHolder::Source);
  attention_.takeLineToReveal();
  attention_.revealCaret();
  attendToCaret();
}

void Workspace::goTo(FileId file, size_t offset) {
  document_.files().show(file);
  goTo(offset);
}

void Workspace::goToError(Direction direction) {
  catchUp();
  const std::vector<Diagnostic>& all = document_.compilation()->diagnostics();
  if (all.empty()) return;
  const bool isForwards = direction == Direction::Forwards;
  const std::pair caret(document_.files().shown(), document_.editor().selection().caret + (isForwards ? 1 : 0));
  const auto isPassed = [&](const Diagnostic& each) {
    return std::pair(each.line.file(), size_t{each.span.offset}) < caret;
  };
  const auto passed = static_cast<size_t>(std::count_if(all.begin(), all.end(), isPassed));
  const Diagnostic& next = all[(isForwards ? passed : passed + all.size() - 1) % all.size()];
  goTo(next.line.file(), next.span.offset);
}

void Workspace::attendToCaret() {
  if (document_.isListingCurrent()) attention_.selectLine(document_.caretLine());
}

void Workspace::select(const Subject& subject) {
  attention_.select(subject);
  keys_.giveTo(KeyHolder::Listing);
  const Listing& listing = document_.listing();
  const Line line =
      subject.is == Subject::Is::Line ? subject.lineIn(listing) : listing[attention_.selectedInstruction()].line;
  reveal(line);
  for (const Panels::Entry& entry : panels_.all()) entry.feature().selectionMade();
}

void Workspace::selectDespiteMove(InstructionRef at) {
  select(at);
  if (run_.session() && run_.session()->isMoving()) selectionOnArrival_ = at;
}

void Workspace::selectLine(Line line) {
  attention_.selectLine(line);
  reveal(line);
}

void Workspace::reveal(Line line) {
  if (!document_.isListingCurrent() || !line.exists()) return;
  document_.files().show(line.file());
  attention_.revealLine(line);
}

Line Workspace::selectedLine() const {
  const std::optional<Subject>& selected = attention_.selected();
  if (selected && selected->is == Subject::Is::Line) return selected->lineIn(document_.listing());
  const InstructionRef instruction = attention_.selectedInstruction();
  const DebugSession* session = run_.paused();
  if (session && (session->here() == instruction || session->justLeft() == instruction)) return session->line();
  return document_.listing()[instruction].line;
}

std::optional<RunVariable> Workspace::litVariable() const {
  const DebugSession* session = run_.paused();
  return session ? runVariableOf(attention_.subject(), document_.listing(), session->state()) : std::nullopt;
}

void Workspace::follow(RunEvent event) {
  if (event == RunEvent::Started || event == RunEvent::Steered) keys_.giveTo(KeyHolder::Listing);
  if (event == RunEvent::Arrived) {
    // Someone who is typing must not have the text scrolled away.
    if (!keys_.areWith(KeyHolder::Listing)) return;
    selectPlaceOfRun();
  }
  selectionOnArrival_.reset();
  for (const Panels::Entry& entry : panels_.all()) entry.feature().follow(event);
}

void Workspace::selectPlaceOfRun() {
  const DebugSession& session = *run_.session();
  const std::optional<InstructionRef> shown = selectionOnArrival_ ? selectionOnArrival_ : session.focus();
  if (shown) {
    select(*shown);
  } else if (session.line().exists()) {
    selectLine(session.line());
  }
  // At an inlined call, the run is on another line than its next instruction.
  if (shown && shown == session.here()) reveal(session.line());
}

void Workspace::catchUp() {
  if (!document_.isBehind()) return;
  const std::vector<uint8_t> codeOfRun = run_.session() ? document_.listing().bytes() : std::vector<uint8_t>();
  run_.followEdit(document_.compilation()->sources(), document_.sources());
  document_.compile();
  selectionOnArrival_.reset();
  attention_.reset();
  attendToCaret();
  notices_.dismiss();
  offerMeantLanguage();
  run_.followCompilation(run_.session() && codeOfRun == document_.listing().bytes());
  for (const Panels::Entry& entry : panels_.all()) entry.feature().textEdited();
}

Progress Workspace::work() {
  Progress progress{.hasNews = document_.isCompilationDue(Clock::now())};
  if (progress.hasNews) catchUp();
  // The user is waiting for the run, so it comes first. The others still get a little of each slice.
  const Clock::time_point deadline = endOfSlice();
  progress.hasNews |= run_.advanceUntil(deadline);
  progress.hasNews |= !document_.isBehind() && document_.tests().advanceUntil(deadline);
  for (const Panels::Entry& entry : panels_.all()) {
    const Progress own = entry.feature().workUntil(deadline);
    progress.hasNews |= own.hasNews;
    progress.hasMore |= own.hasMore;
  }
  panels_.awardTabs();
  progress.hasMore |= document_.isBehind() || document_.tests().isRunning() || run_.hasWork();
  return progress;
}

}  // namespace spillway::web
