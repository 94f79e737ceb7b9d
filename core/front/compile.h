#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/claims/claims.h"
#include "core/compile/compilation.h"
#include "core/front/outline/outline.h"
#include "core/program/options.h"

/// Where a text becomes a Compilation, and the claims that are made of it.
namespace spillway::front {

struct Reading;

/// The file's name for a text that has none, as in the page.
constexpr const char* kUnnamed = "program.sir";

struct Settings {
  std::vector<program::Override> overrides;
  bool verify = false;  // have the compiler check each of its own stages
  guest::Layout layout;
  /// In grading, a key's options. The text's own options and claims are then passed over.
  std::optional<Options> imposed;
  Stopwatch* stopwatch = nullptr;
};

/// A Compilation that knows the text that it came from. Nothing behind the front ends sees more than the Compilation.
class CompiledSource : public Compilation {
 public:
  /// The reading is that of the text.
  CompiledSource(std::string text, Reading reading, const CompileSettings& settings);

  const std::string& text() const { return text_; }

  /// In the order of the text.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// There must be one, as there is unless it is `ok`.
  const Diagnostic& firstError() const;

  /// None unless it is `ok`.
  const claims::Claims& claims() const { return claims_; }

  /// Only an editor wants it, so the first use reads the text again.
  const Outline& outline() const;

 private:
  std::string text_;
  std::vector<Diagnostic> diagnostics_;
  claims::Claims claims_;
  mutable std::optional<Outline> outline_;
};

/// Reads, checks and compiles. `text` is UTF-8 without a byte order mark, as decodeText gives it.
std::shared_ptr<const CompiledSource> compile(std::string text, const Settings& settings = {},
                                              std::string fileName = kUnnamed);

}  // namespace spillway::front
