#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/program/options.h"
#include "core/program/program.h"
#include "core/runtime/guest.h"
#include "core/vm/image.h"

namespace spillway {

struct CompiledFunction;

struct CompileSettings {
  std::vector<program::Override> overrides;
  bool keepStages = true;                 // what reports and the debugger need; running and testing do without
  bool verify = false;                    // check every stage: the SSA after each pass, and the allocation
  std::vector<std::string> keyFunctions;  // in grading, those that a `lacks` may name though the text has none such
};

/// A text, and all that compiling it gave. It never changes, so runs and reports can share it.
class Compilation {
 public:
  /// `text` is UTF-8 without a byte order mark, as decodeText gives it.
  static std::shared_ptr<const Compilation> of(std::string text, const CompileSettings& settings = {});

  Compilation(std::string text, const CompileSettings& settings);
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation();

  const std::string& text() const { return unit_->text; }
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// There must be one, as there is unless it is `ok`.
  const Diagnostic& firstError() const;

  /// Even where the text has errors, these hold what could be read.
  const program::Program& program() const { return unit_->program; }
  const Options& options() const { return program().options; }

  /// All of the functions, or just one; but none if there is no code.
  std::vector<FunctionId> functionsToShow(std::optional<FunctionId> only = std::nullopt) const;

  /// Whether there is code. The rest of this class needs it.
  bool ok() const { return image_ != nullptr; }

  const CompiledFunction& function(FunctionId id) const;
  const std::shared_ptr<const guest::Image>& image() const { return image_; }
  uint64_t addressOf(FunctionId id) const;
  const CodeRecord& recordOf(FunctionId id) const { return image_->metadata.functions[id]; }

  /// A function's instructions, a line each. It is made on first use, so only one thread may ask.
  const std::string& intelListingOf(FunctionId id) const;

  /// The function whose code holds a guest address.
  std::optional<FunctionId> functionAt(uint64_t address) const;

  /// The source line of the instruction that holds a guest address, or 0.
  uint32_t lineAt(uint64_t address) const;

 private:
  void compile(const CompileSettings& settings, Diagnostics& diagnostics);

  std::shared_ptr<program::Unit> unit_;  // the image shares it
  std::vector<Diagnostic> diagnostics_;
  std::vector<CompiledFunction> functions_;
  std::shared_ptr<const guest::Image> image_;
  mutable IdMap<FunctionId, std::string> listings_;
};

}  // namespace spillway
