#include "web/document/document.h"

#include <algorithm>
#include <utility>

#include "core/front/compile.h"
#include "core/front/source/claim_comments.h"
#include "web/document/dialects.h"

namespace spillway::web {

Document::Document(const Sources& sources) : project_(sources) { compile(); }

bool Document::isAllAssembly() const {
  const Sources& compiled = compilation_->sources();
  return std::all_of(compiled.begin(), compiled.end(),
                     [](const SourceFile& file) { return isAssembly(file.language); });
}

std::string Document::sampleTest() const { return front::asClaimComment("test f(2) == 4", language()); }

bool Document::isCompilationDue(Clock::time_point now) {
  // A long text must compile within a frame. If a short one does not, it is the machine that was busy.
  constexpr size_t kLongText = 1000;
  size_t lines = 0;
  for (const FileId file : files().ids()) lines += files()[file].editor.buffer().lineCount();
  const std::chrono::milliseconds unnoticeable(lines > kLongText ? 12 : 40);
  constexpr auto kPauseInTyping = std::chrono::milliseconds(250);
  if (std::exchange(seenRevision_, revision()) != revision()) lastEdit_ = now;
  const Clock::duration cost = compileTime_ + listing_.timeSpentOnReports();
  return isBehind() && (cost < unnoticeable || now - lastEdit_ >= kPauseInTyping);
}

void Document::compile() {
  const Clock::time_point start = Clock::now();
  compilation_ = front::compile(sources());
  compiledRevision_ = revision();
  if (hasErrors()) {
    tests_.stop();
  } else {
    listed_ = compilation_;
    followWrittenSyntax();
    listing_ = Listing(listed_, syntax());
    tests_ = TestResults(compilation_);
  }
  compileTime_ = Clock::now() - start;
}

void Document::setSyntax(decode::Syntax syntax) {
  if (syntax == this->syntax()) return;
  chosenSyntax_ = syntax == usualSyntax() ? std::nullopt : std::optional(syntax);
  if (listed_) listing_ = Listing(listed_, syntax);
}

void Document::followWrittenSyntax() {
  const std::optional<decode::Syntax> written = syntaxWrittenIn(listed_->sources());
  if (std::exchange(writtenSyntax_, written) != written) chosenSyntax_.reset();
}

void Document::forgetResults() {
  listed_.reset();
  listing_ = {};
  tests_ = {};
}

}  // namespace spillway::web
