#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/analysis/liveness.h"
#include "core/base/result.h"
#include "core/inspect/code/stage_report.h"

/// What the text, the pictures and the page all say of a flow graph and its analyses.
namespace spillway::render {

/// As `--stage` and links have it: "source", "ssa", "dead_code", "machine".
std::string wordFor(const inspect::FlowStage& stage);
/// Also takes "opt", for the form that is lowered.
Result<inspect::FlowStage> stageNamed(std::string_view word, const Compilation& compilation);
/// "as written", "after dead code".
std::string textOf(const inspect::FlowStage& stage);

/// "{a, b}".
std::string setOfValues(std::span<const uint32_t> values, const inspect::StageReport& report);
std::string setOfBlocks(std::span<const uint32_t> blocks, const inspect::StageReport& report);

/// "loop(i, sum)".
std::string titleOf(uint32_t block, const inspect::StageReport& report);
/// When it is taken, in a word or two: "true", "0, 3, default". Nothing for a block's only way out.
std::string labelOf(const analysis::Flow::Edge& edge);
/// "jumps to loop if true, closing a loop; jumps to done if false".
std::string waysOutOf(uint32_t block, const inspect::StageReport& report);
/// "heads a loop", or nothing.
std::string_view loopHeadedBy(uint32_t block, const inspect::StageReport& report);
/// "Nothing reaches line 7, so it is left out.", or nothing.
std::string noteOnUnreachable(const inspect::StageReport& report);

constexpr std::string_view kOutEquation = "out = the union of the successors' in";
constexpr std::string_view kInEquation = "in = use ∪ (out − def)";
constexpr std::string_view kWhoseRounds =
    "The rounds are the textbook's. The compiler gets the same sets by walking back from each use.";
constexpr std::string_view kWhoseDominators =
    "The method is the textbook's. The compiler gets the same tree by Semi-NCA, and places phis in one sweep over the "
    "live variables, without frontiers.";

constexpr std::array<std::string_view, 2> kOrderNames = {"backwards", "forwards"};
constexpr std::string_view wordFor(analysis::Order order) { return kOrderNames[static_cast<size_t>(order)]; }

/// "out(loop) = in(body) ∪ in(done) = {i, n}".
std::string workingOfOut(const analysis::Liveness::Visit& visit, const inspect::StageReport& report);
/// "in(loop) = {i} ∪ ({i, n} − {c}) = {i, n}".
std::string workingOfIn(const analysis::Liveness::Visit& visit, const analysis::Liveness& liveness,
                        const inspect::StageReport& report);

/// "{loop, body}, with the header loop and a back edge from body".
std::string textOfLoop(uint32_t loop, const inspect::DominanceReport& found, const inspect::StageReport& report);
/// Why a block is in another's frontier: "body dominates body, which goes to loop, but does not dominate loop".
std::string reasonForFrontier(uint32_t block, uint32_t member, const inspect::DominanceReport& found,
                              const inspect::StageReport& report);

/// For scripts: "needed", "dead".
std::string_view wordFor(analysis::Phi::Is verdict);
/// "phi for i at loop", "no phi for c at loop".
std::string headingOf(const analysis::Phi& phi, const inspect::StageReport& report);
std::string reasonFor(const analysis::Phi& phi, const inspect::StageReport& report);

}  // namespace spillway::render
