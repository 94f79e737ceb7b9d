#include "web/graph/liveness_feature.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/render/analyses.h"
#include "core/render/flow_words.h"

namespace spillway::web {

void LivenessFeature::textOpened(From from) {
  StageFeature::textOpened(from);
  order_ = analysis::Order::Backwards;
  steps_ = kToTheEnd;
}

void LivenessFeature::writeKeys(ViewKeys& keys) const {
  StageFeature::writeKeys(keys);
  if (isOpen() && order_ != analysis::Order::Backwards) keys.emplace_back("order", render::wordFor(order_));
  if (isOpen() && steps_ != kToTheEnd) keys.emplace_back("visits", std::to_string(steps_));
}

void LivenessFeature::readKeys(const Link& link) {
  order_ = link["order"] == "forwards" ? analysis::Order::Forwards : analysis::Order::Backwards;
  steps_ = static_cast<size_t>(std::min<uint64_t>(numberIn(link["visits"]).value_or(kToTheEnd), kToTheEnd));
  StageFeature::readKeys(link);
}

std::string LivenessFeature::analyse(const inspect::StageReport& report) {
  stepsOfDiagram_.reset();
  Result<analysis::Liveness> liveness = render::livenessOf(report, order_);
  if (!liveness) return liveness.error();
  liveness_ = std::move(*liveness);
  solved_ = diagramAfter(liveness_.visits.size(), report);
  return "";
}

std::span<const Sheet::Alternative> LivenessFeature::pictures() const {
  static constexpr Sheet::Alternative kPictures[] = {
      {"graph", "", "With instructions, use and def"}, {"sets", "", "The graph with in and out alone"}, {"table"}};
  return kPictures;
}

render::Diagram LivenessFeature::diagramAfter(size_t visits, const inspect::StageReport& report) const {
  render::Diagram diagram = render::diagramOfLiveness(liveness_, visits, startOfRound(), report);
  if (picture() != "sets") return diagram;
  for (render::Diagram::Node& node : diagram.nodes)
    std::erase_if(node.rows, [](const auto& row) { return row.is != render::Diagram::Row::Is::LiveSet; });
  return diagram;
}

const render::Diagram& LivenessFeature::diagram() {
  if (std::exchange(stepsOfDiagram_, steps()) != steps()) diagram_ = diagramAfter(steps(), report());
  return diagram_;
}

const analysis::Liveness::Visit* LivenessFeature::lastVisit() const {
  return steps() == 0 || isAtFixedPoint() ? nullptr : &liveness_.visits[steps() - 1];
}

StageFeature::Mark LivenessFeature::markOf(uint32_t block) {
  const analysis::Liveness::Visit* visit = lastVisit();
  if (visit == nullptr) return StageFeature::markOf(block);
  if (visit->block == block) return Mark::Chosen;
  return analysis::has(report().predecessors[block], visit->block) ? Mark::Related : Mark::None;
}

std::optional<uint32_t> LivenessFeature::focus() {
  return lastVisit() != nullptr ? lastVisit()->block : StageFeature::focus();
}

void LivenessFeature::describeControls(Sheet& sheet) {
  const size_t round = liveness_.blockCount();
  const auto offer = [&](Command command, size_t target) {
    command.isEnabled = std::min(target, liveness_.visits.size()) != steps();
    if (sheet.button(std::move(command))) goTo(target);
  };
  offer({"live:start", "Reset", "Empty every set, to work them out again"}, 0);
  offer({.id = "live:back", .label = "Back a block", .symbol = Symbol::Backwards}, steps() == 0 ? 0 : steps() - 1);
  offer({"live:step", "Next block", "Work out one block's sets"}, steps() + 1);
  offer({.id = "live:back-round", .label = "Back a round", .symbol = Symbol::Backwards}, startOfRound());
  offer({"live:round", "Next round", "Go to the end of a round"}, (steps() / round + 1) * round);
  offer({"live:end", "End", "Go to the fixed point"}, kToTheEnd);
}

std::string LivenessFeature::progress() {
  if (isAtFixedPoint())
    return fmt::format("Round {} changes nothing, so this is the fixed point.", liveness_.roundCount());
  if (steps() == 0) return "Before the first round, every set is empty.";
  const analysis::Liveness::Visit& visit = *lastVisit();
  const char* change = visit.changesIn && visit.changesOut ? "both sets grow"
                       : visit.changesIn                   ? "in grows"
                       : visit.changesOut                  ? "out grows"
                                                           : "no change";
  const bool endsRound = steps() % liveness_.blockCount() == 0;
  return fmt::format("Round {}, {}: {}.{}", startOfRound() / liveness_.blockCount() + 1, report().nameOf(visit.block),
                     change, endsRound ? " This round has changed a set, so another follows." : "");
}

void LivenessFeature::describeWords(Sheet& sheet) {
  sheet.status(progress(), {.name = "live:progress"});
  const analysis::Liveness::Visit* visit = lastVisit();
  sheet.code(visit != nullptr
                 ? render::workingOfOut(*visit, report()) + '\n' + render::workingOfIn(*visit, liveness_, report())
                 : fmt::format("{}\n{}", render::kOutEquation, render::kInEquation),
             {.name = "live:working"});
  sheet.text(render::kWhoseRounds, {.tone = Tone::Quiet});
  static constexpr Sheet::Alternative kOrders[] = {
      {render::kOrderNames[0], "", "From the last block to the first"},
      {render::kOrderNames[1], "", "The same sets, mostly in more rounds"}};
  if (const std::optional<size_t> picked = sheet.choice({"order", "Order"}, kOrders, render::wordFor(order_))) {
    order_ = static_cast<analysis::Order>(*picked);
    reanalyse();
  }
}

void LivenessFeature::describeTables(Sheet& sheet) {
  const std::optional<uint32_t> current = focus();
  const auto [first, end] = sheet.page("sets", liveness_.blockCount(), current);
  const auto table = sheet.table("The sets of each block", {"Block", "use", "def", "in", "out"});
  const analysis::Liveness::Visit unvisited;
  for (auto block = static_cast<uint32_t>(first); block < end; ++block) {
    const analysis::Liveness::Visit* latest = liveness_.visitAfter(steps(), block);
    const analysis::Liveness::Visit& visit = latest != nullptr ? *latest : unvisited;
    const bool isOfThisRound = latest != liveness_.visitAfter(startOfRound(), block);
    const auto cellOf = [&](const analysis::Set& set, bool hasChanged) {
      const Phrase members = asCode(render::setOfValues(set, report()));
      return hasChanged && isOfThisRound ? members + toned(Tone::Warning, " new") : members;
    };
    const std::string name = "sets:" + report().nameOf(block);
    sheet.row({blockSelector(sheet, block), cellOf(liveness_.use[block], false), cellOf(liveness_.def[block], false),
               cellOf(visit.in, visit.changesIn), cellOf(visit.out, visit.changesOut)},
              {.name = name, .isCurrent = block == current});
  }
}

}  // namespace spillway::web
