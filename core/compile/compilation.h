#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/compile/description.h"
#include "core/meta/options.h"
#include "core/meta/stopwatch.h"
#include "core/object/object.h"
#include "core/program/problems.h"
#include "core/program/program.h"
#include "core/regalloc/record/hand_choice.h"
#include "core/runtime/guest.h"
#include "core/vm/image.h"

namespace spillway {

namespace analysis {
struct Flow;
}
namespace pipeline {
class Recorder;
}

struct AllocatorRun;

/// A user's own colouring of one function. The allocator completes it.
struct HandColouring {
  FunctionId function = kNo<FunctionId>;
  std::vector<regalloc::HandChoice> choices;
};

struct CompileSettings {
  bool verify = false;  // check every stage: the SSA after each pass, and the allocation
  guest::Layout layout;
  Stopwatch* stopwatch = nullptr;  // is told of each stage, and stopped at the end
  HandColouring byHand;            // counts only under allocator=colouring
};

/// A program, and all that compiling it gave. It never changes, so runs and reports can share it.
class Compilation {
 public:
  /// The options are those that the program was built for. Without a program, as after errors in its source, this has
  /// an empty one, and no code.
  Compilation(std::shared_ptr<const program::Program> program, const Options& options,
              const CompileSettings& settings = {});
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation();

  const program::Program& program() const { return *program_; }
  const std::shared_ptr<const program::Program>& sharedProgram() const { return program_; }
  const Options& options() const { return options_; }

  /// The limits that the code has met, and the requests for registers that could not be granted.
  const std::vector<program::Problem>& problems() const { return problems_; }

  /// All of the functions, or just one; but none if there is no code.
  std::vector<FunctionId> functionsToShow(std::optional<FunctionId> only = std::nullopt) const;

  /// Whether there is code. The rest of this class needs it.
  bool ok() const { return image_ != nullptr; }

  const object::Function& function(FunctionId id) const { return functions_[id]; }
  /// If so, no stage has seen it: it has no frame map, printouts or passes, and its description has only positions.
  bool isAssembly(FunctionId id) const { return program_->functions[id].isAssembly(); }
  const std::shared_ptr<const guest::Image>& image() const { return image_; }
  const object::Items& items() const { return items_; }
  uint64_t addressOf(Symbol symbol) const { return image_->addressOf(symbol); }
  /// As listings have it.
  std::string nameOf(Symbol symbol) const;
  const CodeRecord& recordOf(FunctionId id) const { return image_->metadata.functions[id]; }
  /// After the last pass.
  uint32_t nodeSizeOf(FunctionId id) const { return notes_[id].nodeSize; }

  /// The function whose code holds a guest address.
  std::optional<FunctionId> functionAt(uint64_t address) const;

  /// The source line of the instruction that holds a guest address, or 0.
  Line lineAt(uint64_t address) const;

  // The rest is made on demand, so only one thread at a time may ask for any of it.

  /// A function's instructions, a line each.
  const std::string& intelListingOf(FunctionId id) const;

  /// The first use compiles the function again, to the same bytes, with a recorder on.
  const Description& describe(FunctionId id) const;

  /// Compiles the function again as far as that, at each use.
  std::string print(FunctionId id, Printout printout) const;

  /// Runs the optimiser again, and the back end after each pass that changes anything: several compilations' worth.
  std::vector<PassReport> reportOnPasses(FunctionId id) const;

  /// Compiles the function again, at each use, with its register allocator writing down each decision.
  AllocatorRun watchAllocator(FunctionId id) const;

  /// The names of those that run under these options, in their order.
  std::vector<std::string_view> passes() const;
  /// Compiles the function again as far as the first so many of those, at each use.
  analysis::Flow flowAfter(size_t passCount, FunctionId id) const;

 private:
  /// What is kept of the work on a function, besides its code.
  struct Notes {
    uint64_t inliningReserve = 0;  // what the functions before it had left
    uint32_t nodeSize = 0;
  };

  object::Object compile(const CompileSettings& settings, program::Problems& problems);
  void link(object::Object object, const CompileSettings& settings, program::Problems& problems);
  std::span<const regalloc::HandChoice> choicesFor(FunctionId id) const;
  /// Ready to compile `id` just as it was compiled before.
  pipeline::Recorder& recorderFor(FunctionId id) const;

  std::shared_ptr<const program::Program> program_;  // the image shares it
  Options options_;
  bool verifies_;
  HandColouring byHand_;
  std::vector<program::Problem> problems_;
  object::Functions functions_;
  object::Items items_;
  IdMap<FunctionId, Notes> notes_;
  std::shared_ptr<const guest::Image> image_;

  mutable std::unique_ptr<pipeline::Recorder> recorder_;
  mutable IdMap<FunctionId, std::shared_ptr<const Description>> descriptions_;
  mutable IdMap<FunctionId, std::string> listings_;
};

}  // namespace spillway
