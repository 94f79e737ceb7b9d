#include <algorithm>
#include <unordered_set>

#include "core/base/diagnostic.h"
#include "core/opt/bulk.h"
#include "core/opt/inlining_budget.h"
#include "core/opt/passes.h"
#include "core/opt/splicer.h"
#include "core/ssa/loop_forest.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

// The first is Graal's.
constexpr uint32_t kDeepestRecursion = 5;
constexpr uint32_t kDeepestChain = 24;
constexpr size_t kMostStatementsMeasured = 4000;

struct Site {
  ValueId call;
  uint32_t loopDepth;
};

/// Goes through the calls in rounds, a level of the call tree in each, so that the allowance goes to the nearest.
class Inliner {
 public:
  Inliner(ssa::Function& function, Context& context)
      : function_(function),
        context_(context),
        program_(context.program()),
        splicer_(function, function.id, context.options().locals != Locals::Stack) {}

  /// Says whether it has inlined anything.
  bool runRound() {
    const std::vector<Site> sites = findNewSites();
    if (!sites.empty() && !budget_) budget_.emplace(function_, context_);
    chosen_.clear();
    for (const Site& site : sites) {
      if (decide(site.call)) chosen_.insert(site.call);
    }
    if (chosen_.empty()) return false;

    ssa::Editor editor(function_);
    for (const BlockId block : function_.blocks.ids()) inlineWithin(block, editor);
    editor.finish();
    // Constant arguments may rule some of the new calls out.
    tidy(function_, {fold});
    return true;
  }

 private:
  std::vector<Site> findNewSites() {
    std::optional<ssa::LoopForest> loops;
    std::vector<Site> sites;
    // A table of functions may show which one is called.
    if (foldConstantReads(function_, context_)) tidy(function_, {fold});
    const std::vector<ValueId> direct = makeCallsDirect(function_, context_);
    const std::unordered_set<ValueId> wereIndirect(direct.begin(), direct.end());
    function_.forEachInstruction([&](BlockId block, ValueId value) {
      const bool isNew = indexOf(value) >= firstNewValue_ || wereIndirect.contains(value);
      if (function_.opOf(value) != Op::Call || !isNew) return;
      if (!loops) loops.emplace(function_, ssa::Dominators(function_));
      sites.push_back({value, loops->depthOf(block)});
    });
    firstNewValue_ = function_.values.size();
    std::stable_sort(sites.begin(), sites.end(),
                     [](const Site& a, const Site& b) { return a.loopDepth > b.loopDepth; });
    return sites;
  }

  CallChain chainOf(ValueId call) const {
    CallChain chain;
    for (ValueId state = function_.stateOf(call); state != kNo<ValueId>; state = function_.viewOf(state).caller) {
      const ssa::FrameState& frame = function_.viewOf(state).frame;
      ++chain.length;
      if (frame.function == function_.values[call].callee()) ++chain.recursion;
      chain.bulk += bulkOf(function_, state);
      chain.hasLocals = chain.hasLocals && frame.hasLocals;
    }
    return chain;
  }

  bool decide(ValueId call) {
    const FunctionId callee = function_.values[call].callee();
    const program::Function& source = program_.functions[callee];
    const CallChain chain = chainOf(call);
    const std::optional<std::string> obstacle = findObstacle(callee, chain);
    const InliningBudget::Decision decision =
        obstacle ? InliningBudget::Decision{false, *obstacle}
                 : budget_->decide(*context_.bodyOf(callee), source.inlining == program::Inlining::Always, chain);
    context_.remark(function_.origins[call].line, "{}inlined: {} ({})", decision.inlines ? "" : "not ", decision.reason,
                    source.name);
    return decision.inlines;
  }

  std::optional<std::string> findObstacle(FunctionId callee, const CallChain& chain) {
    const program::Function& source = program_.functions[callee];
    if (source.isAssembly()) return "it is written in assembly";
    if (source.inlining == program::Inlining::Never) return "it is noinline";
    // So it is with other compilers too, and a function's views then have the lines of one file.
    if (program_.lineOf(source.position).file() != function_.line.file()) return "it is in another file";
    if (!source.requests.empty()) return "it asks for registers";
    const auto isTail = [](const program::Statement& statement) { return statement.op == Op::Tail; };
    if (!program_.tailPrototypes.empty() && std::any_of(source.statements.begin(), source.statements.end(), isTail))
      return "its tail call needs a frame of its own to replace";
    if (chain.recursion > kDeepestRecursion) return fmt::format("recursion depth {}", kDeepestRecursion);
    if (chain.length > kDeepestChain) return fmt::format("{} calls deep", kDeepestChain);
    if (source.inlining != program::Inlining::Always && source.statements.size() > kMostStatementsMeasured) {
      return fmt::format("{}, budget {}", counted(source.statements.size() - 1, "instruction"),
                         InliningBudget::kLargestInlined);
    }
    if (context_.effects()[callee].resumes && !chain.hasLocals) return "too much is live to record for its guards";
    const std::optional<InlineBody>& body = context_.bodyOf(callee);
    if (!body) return "it is past a limit";
    if (body->hasSlot) return "it has a stack array";
    return std::nullopt;
  }

  void inlineWithin(BlockId id, ssa::Editor& editor) {
    const auto isChosen = [&](ValueId value) { return function_.opOf(value) == Op::Call && chosen_.contains(value); };
    if (std::none_of(function_.blocks[id].code.begin(), function_.blocks[id].code.end(), isChosen)) return;
    const ssa::ValueList code = std::exchange(function_.blocks[id].code, {});
    const ssa::BlockList successors = std::exchange(function_.blocks[id].successors, {});
    BlockId block = id;
    for (const ValueId value : code) {
      if (!isChosen(value)) {
        function_.blocks[block].code.push_back(value);
        continue;
      }
      const FunctionId callee = function_.values[value].callee();
      block = splicer_.splice(editor, block, value, callee, context_.bodyOf(callee)->function);
    }
    function_.blocks[block].successors = successors;
    for (const BlockId successor : successors) editor.replacePredecessor(successor, id, block);
  }

  ssa::Function& function_;
  Context& context_;
  const program::Program& program_;
  Splicer splicer_;
  std::unordered_set<ValueId> chosen_;
  uint32_t firstNewValue_ = 0;
  std::optional<InliningBudget> budget_;
};

}  // namespace

void inlineCalls(ssa::Function& function, Context& context) {
  Inliner inliner(function, context);
  bool hasInlined = false;
  while (inliner.runRound()) hasInlined = true;
  if (hasInlined) tidy(function);
}

}  // namespace spillway::opt
