#include "web/document/document.h"

#include <utility>

#include "core/front/compile.h"

namespace spillway::web {

Document::Document(std::string_view text) : editor_(text) { compile(); }

bool Document::isCompilationDue(Clock::time_point now) {
  // A long text must compile within a frame. If a short one does not, it is the machine that was busy.
  constexpr size_t kLongText = 1000;
  const std::chrono::milliseconds unnoticeable(editor_.buffer().lineCount() > kLongText ? 12 : 40);
  constexpr auto kPauseInTyping = std::chrono::milliseconds(250);
  const uint64_t revision = editor_.buffer().revision();
  if (std::exchange(seenRevision_, revision) != revision) lastEdit_ = now;
  const Clock::duration cost = compileTime_ + listing_.timeSpentOnReports();
  return isBehind() && (cost < unnoticeable || now - lastEdit_ >= kPauseInTyping);
}

void Document::compile() {
  const Clock::time_point start = Clock::now();
  compilation_ = front::compile(editor_.text());
  compiledRevision_ = editor_.buffer().revision();
  if (hasErrors()) {
    tests_.stop();
  } else {
    listed_ = compilation_;
    listing_ = Listing(listed_, syntax_);
    tests_ = TestResults(compilation_);
  }
  compileTime_ = Clock::now() - start;
}

void Document::setSyntax(decode::Syntax syntax) {
  if (std::exchange(syntax_, syntax) != syntax && listed_) listing_ = Listing(listed_, syntax_);
}

void Document::forgetResults() {
  listed_.reset();
  listing_ = {};
  tests_ = {};
}

}  // namespace spillway::web
