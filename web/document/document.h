#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/front/compile.h"
#include "web/document/listing.h"
#include "web/document/test_results.h"
#include "web/editor/editor.h"

namespace spillway::web {

/// The text, and all that follows from it. While the text has errors, the listing and the tests are those of the last
/// text that had none.
class Document {
 public:
  explicit Document(std::string_view text);

  Editor& editor() { return editor_; }
  const Editor& editor() const { return editor_; }
  const std::shared_ptr<const front::CompiledSource>& compilation() const { return compilation_; }
  const Listing& listing() const { return listing_; }
  /// The compilation that the listing is of. There is one unless the listing is empty.
  const std::shared_ptr<const front::CompiledSource>& listed() const { return listed_; }
  decode::Syntax syntax() const { return syntax_; }
  void setSyntax(decode::Syntax syntax);
  TestResults& tests() { return tests_; }
  const TestResults& tests() const { return tests_; }

  /// Whether the text has changed since it was compiled.
  bool isBehind() const { return compiledRevision_ != editor_.buffer().revision(); }
  bool hasErrors() const { return !compilation_->ok(); }
  /// Whether the listing's lines and offsets are those of the text in the editor.
  bool isListingCurrent() const { return !isBehind() && !hasErrors(); }
  /// Whether it is current, and has a function.
  bool hasCode() const { return isListingCurrent() && !listing_.empty(); }

  /// Whether to compile now: at once after an edit, unless that is slow enough to get in the way of typing.
  bool isCompilationDue(Clock::time_point now);
  void compile();

  /// Drops the results for a text that has nothing to do with the one now in the editor.
  void forgetResults();

 private:
  Editor editor_;
  std::shared_ptr<const front::CompiledSource> compilation_;
  std::shared_ptr<const front::CompiledSource> listed_;
  decode::Syntax syntax_ = decode::Syntax::Intel;
  Listing listing_;
  TestResults tests_;

  uint64_t compiledRevision_ = 0;
  uint64_t seenRevision_ = 0;
  Clock::time_point lastEdit_;
  Clock::duration compileTime_{};
};

}  // namespace spillway::web
