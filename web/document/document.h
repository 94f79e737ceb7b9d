#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/front/compile.h"
#include "web/document/listing.h"
#include "web/document/project.h"
#include "web/document/test_results.h"

namespace spillway::web {

/// The program's files, and all that follows from them. While they have errors, the listing and the tests are those of
/// the last that had none.
class Document {
 public:
  explicit Document(const Sources& sources);

  Project& project() { return project_; }
  const Project& project() const { return project_; }
  FileSet& files() { return project_.files(); }
  const FileSet& files() const { return project_.files(); }
  Sources sources() const { return files().sources(); }
  /// Changes whenever `sources` would.
  uint64_t revision() const { return project_.revision(); }

  // These are of the file that is shown. The editor is another one after a turn to another tab, or program.
  Editor& editor() { return files().editorOf(files().shown()); }
  const Editor& editor() const { return files()[files().shown()].editor; }
  Language language() const { return files()[files().shown()].language; }
  /// The editor counts lines from 0, and the compiler from 1.
  Line lineAt(size_t index) const { return {static_cast<uint32_t>(index + 1), files().shown()}; }
  Line caretLine() const { return lineAt(editor().caretLine()); }

  const std::shared_ptr<const front::CompiledSource>& compilation() const { return compilation_; }
  const Listing& listing() const { return listing_; }
  /// The compilation that the listing is of. There is one unless the listing is empty.
  const std::shared_ptr<const front::CompiledSource>& listed() const { return listed_; }
  decode::Syntax syntax() const { return chosenSyntax_.value_or(usualSyntax()); }
  /// That of the program's own assembly, or else Intel's.
  decode::Syntax usualSyntax() const { return writtenSyntax_.value_or(decode::Syntax::Intel); }
  /// It holds until there is assembly in another dialect.
  void setSyntax(decode::Syntax syntax);
  TestResults& tests() { return tests_; }
  const TestResults& tests() const { return tests_; }

  /// Then nothing is compiled, and the optimiser and the allocator have nothing to show.
  bool isAllAssembly() const;
  /// A test, as the shown file would have to write one.
  std::string sampleTest() const;

  /// Whether the text has changed since it was compiled.
  bool isBehind() const { return compiledRevision_ != revision(); }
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
  void followWrittenSyntax();

  Project project_;
  std::shared_ptr<const front::CompiledSource> compilation_;
  std::shared_ptr<const front::CompiledSource> listed_;
  std::optional<decode::Syntax> writtenSyntax_;
  std::optional<decode::Syntax> chosenSyntax_;
  Listing listing_;
  TestResults tests_;

  uint64_t compiledRevision_ = 0;
  uint64_t seenRevision_ = 0;
  Clock::time_point lastEdit_;
  Clock::duration compileTime_{};
};

}  // namespace spillway::web
