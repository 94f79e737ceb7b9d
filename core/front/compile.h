#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/sources.h"
#include "core/claims/claims.h"
#include "core/compile/compilation.h"
#include "core/front/source/outline.h"
#include "core/program/options.h"

/// Where a program's files become a Compilation, and the claims that are made of it.
namespace spillway::front {

struct Reading;

struct Settings {
  std::vector<program::Override> overrides;
  bool verify = false;  // have the compiler check each of its own stages
  guest::Layout layout;
  /// In grading, a key's options. The text's own options and claims are then passed over.
  std::optional<Options> imposed;
  Stopwatch* stopwatch = nullptr;
  /// Names that will be called from outside. A label in assembly that has one is a function.
  std::vector<std::string> called;
};

/// A Compilation that knows the files that it came from. Nothing behind the front ends sees more than the Compilation.
class CompiledSource : public Compilation {
 public:
  /// The reading is that of the sources.
  CompiledSource(Sources sources, Reading reading, const CompileSettings& settings);

  const Sources& sources() const { return sources_; }
  const std::string& text(FileId file = {}) const { return sources_[file].text; }
  /// Of the file that has the function.
  const std::string& textWith(FunctionId id) const {
    return text(program().lineOf(program().functions[id].position).file());
  }

  /// In the order of the files and their texts.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// There must be one, as there is unless it is `ok`.
  const Diagnostic& firstError() const;
  /// "line 3: ...", with the file if there are several.
  std::string describeFirstError() const;
  /// The language that an error says the file is really in.
  std::optional<Language> meantLanguageOf(FileId file) const;

  /// None unless it is `ok`.
  const claims::Claims& claims() const { return claims_; }

  /// Only an editor wants it, so the first use reads the text again.
  const Outline& outline(FileId file = {}) const;

 private:
  Sources sources_;
  std::map<FileId, Language> meantLanguages_;
  std::vector<Diagnostic> diagnostics_;
  claims::Claims claims_;
  mutable IdMap<FileId, std::optional<Outline>> outlines_;
};

/// Reads, checks and compiles.
std::shared_ptr<const CompiledSource> compile(Sources sources, const Settings& settings = {});
/// The same for one text in our own language.
std::shared_ptr<const CompiledSource> compile(std::string text, const Settings& settings = {});

}  // namespace spillway::front
