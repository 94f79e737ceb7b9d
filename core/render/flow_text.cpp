#include "core/render/flow_text.h"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"
#include "core/render/flow_words.h"

namespace spillway::render {
namespace {

using ThreeCells = std::array<std::string, 3>;

/// A cell that is very long pushes the rest of its row along, and not of all the others.
std::string inThreeColumns(const std::vector<ThreeCells>& rows) {
  constexpr size_t kWidestColumn = 48;
  std::array<size_t, 2> widths = {};
  for (const ThreeCells& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], std::min(cellsOf(row[column]), kWidestColumn));
  }
  std::string text;
  for (const ThreeCells& row : rows) {
    for (size_t column = 0; column < widths.size(); ++column)
      text += "  " + row[column] + std::string(widths[column] - std::min(widths[column], cellsOf(row[column])), ' ');
    text += "  " + row.back() + '\n';
  }
  return text;
}

std::string introductionTo(const inspect::StageReport& report) {
  const std::string note = noteOnUnreachable(report);
  return fmt::format("{} {}\n{}{}", counted(report.flow.blocks.size(), "block"), textOf(report.stage), note,
                     note.empty() ? "" : "\n");
}

std::string textOfRound(size_t round, const analysis::Liveness& liveness, const inspect::StageReport& report) {
  std::vector<ThreeCells> rows;
  for (const auto& visit : std::span(liveness.visits).subspan(round * liveness.blockCount(), liveness.blockCount())) {
    rows.push_back({report.nameOf(visit.block),
                    "out " + setOfValues(visit.out, report) + (visit.changesOut ? " *" : ""),
                    "in " + setOfValues(visit.in, report) + (visit.changesIn ? " *" : "")});
  }
  return fmt::format("round {}\n{}", round + 1, inThreeColumns(rows));
}

std::string textOfTree(const analysis::Dominance& dominance, const inspect::StageReport& report) {
  constexpr size_t kDeepestIndent = 16;
  std::vector<ThreeCells> rows;
  for (std::vector<std::pair<uint32_t, size_t>> pending = {{0, 0}}; !pending.empty();) {
    const auto [block, depth] = pending.back();
    pending.pop_back();
    rows.push_back({std::string(2 * std::min(depth, kDeepestIndent), ' ') + report.nameOf(block),
                    block == 0 ? "" : "idom " + report.nameOf(dominance.parents[block]),
                    "frontier " + setOfBlocks(dominance.frontiers[block], report)});
    const analysis::Set& children = dominance.children[block];
    for (auto child = children.rbegin(); child != children.rend(); ++child) pending.emplace_back(*child, depth + 1);
  }
  return inThreeColumns(rows);
}

}  // namespace

std::string textOfFlow(const inspect::StageReport& report) {
  std::string text = introductionTo(report);
  for (uint32_t block = 0; block < report.flow.blocks.size(); ++block) {
    const std::string_view loop = loopHeadedBy(block, report);
    text += fmt::format("{}:{}{}\n", titleOf(block, report), loop.empty() ? "" : "  ; ", loop);
    for (const auto& [code, line] : report.flow.blocks[block].instructions)
      text += fmt::format("  {:>4}  {}\n", line == 0 ? "" : std::to_string(line), code);
    text += fmt::format("    ->  {}\n", waysOutOf(block, report));
  }
  return text;
}

std::string textOfLiveness(const analysis::Liveness& liveness, const inspect::StageReport& report) {
  std::vector<ThreeCells> given;
  std::vector<ThreeCells> solved;
  for (uint32_t block = 0; block < liveness.blockCount(); ++block) {
    const std::string& name = report.nameOf(block);
    const analysis::Liveness::Visit& last = liveness.fixedPointOf(block);
    given.push_back(
        {name, "use " + setOfValues(liveness.use[block], report), "def " + setOfValues(liveness.def[block], report)});
    solved.push_back({name, "live-in " + setOfValues(last.in, report), "live-out " + setOfValues(last.out, report)});
  }
  std::string text =
      fmt::format("{}{}{}\nEach goes {}: {}, then {}. A star marks a change.\n", introductionTo(report),
                  inThreeColumns(given), kWhoseRounds, wordFor(liveness.order), kOutEquation, kInEquation);
  for (size_t round = 0; round + 1 < liveness.roundCount(); ++round) text += textOfRound(round, liveness, report);
  return fmt::format("{}round {} changes nothing, so this is the fixed point\n{}", text, liveness.roundCount(),
                     inThreeColumns(solved));
}

std::string textOfDominance(const inspect::DominanceReport& found, const inspect::StageReport& report) {
  std::string text = fmt::format("{}{}\ndominator tree\n{}", introductionTo(report), kWhoseDominators,
                                 textOfTree(found.dominance, report));
  text += found.loops.empty() ? "no loops\n" : "loops\n";
  for (auto loop = static_cast<uint32_t>(found.loops.size()); loop-- > 0;)
    text += fmt::format("  {}\n", textOfLoop(loop, found, report));
  text += found.phis.empty() ? "no phis\n" : "phis\n";
  for (const analysis::Phi& phi : found.phis)
    text += fmt::format("  {}: {}\n", headingOf(phi, report), reasonFor(phi, report));
  return text;
}

}  // namespace spillway::render
