#include "web/allocator/allocator_feature.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/render/interference.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

using inspect::NodeId;

constexpr Sheet::Alternative kAllocatorChoices[] = {{"linear", {}, "One sweep over the live intervals"},
                                                    {"colouring", {}, "Iterated register coalescing"}};

// A link's value cannot be empty.
constexpr std::string_view kNoColours = "none";

}  // namespace

bool AllocatorFeature::hasSomethingToSay() const {
  return whyEmpty().empty() && workspace().document().listed()->options().allocator == Allocator::Colouring;
}

std::string_view AllocatorFeature::whyEmpty() const {
  if (!hasFunction()) return "The register allocator's work on a function is shown here, step by step.";
  return function().isAssembly ? "This function is assembly, so its author has chosen its registers." : "";
}

AllocatorFeature::Doings& AllocatorFeature::change() {
  if (!isOwn()) doings_ = {.function = function().name};
  isBehind_ = true;
  return doings_;
}

void AllocatorFeature::catchUp() {
  if (std::exchange(syntax_, workspace().document().syntax()) != workspace().document().syntax()) isBehind_ = true;
  if (key_ != functionKey()) {
    key_ = functionKey();
    walk_.emplace(key_.compilation->watchAllocator(key_.function));
    picked_ = kNo<NodeId>;
    isBehind_ = true;
  }
  if (!std::exchange(isBehind_, false)) return;
  ++revision_;
  walk_->seek(isOwn() ? doings_.place : 0);
  if (showsBoard()) return setUpBoard();
  sweep_ = Sweep::of(*walk_);
}

size_t AllocatorFeature::roundByHand() const {
  const std::vector<regalloc::Round>& rounds = walk_->run().record.rounds;
  const auto first = std::find_if(rounds.begin(), rounds.end(), [&](const regalloc::Round& round) {
    return round.graph.registerClass == classByHand_;
  });
  return first == rounds.end() ? 0 : first - rounds.begin();
}

void AllocatorFeature::setUpBoard() {
  const AllocatorRun& run = walk_->run();
  if (isByHand()) {
    const inspect::ColouringReplay untouched(run.record.rounds[roundByHand()]);
    if (picked_ == kNo<NodeId>) picked_ = NodeId{0};
    board_ = Board::of({.run = run,
                        .replay = untouched,
                        .focus = picked_,
                        .byHand = coloursIn(untouched.graph(), doings_.choices, run)});
    outcome_ = HandOutcome::of(doings_.choices, run, key_, syntax_);
    return;
  }
  const regalloc::ColouringStep* step = picked_ == kNo<NodeId> ? walk_->lastColouringStep() : nullptr;
  const bool isOfMove = step != nullptr && step->move != kNo<inspect::MoveId>;
  board_ = Board::of(
      {run, walk_->colouring(), step != nullptr ? step->node : picked_, isOfMove ? step->other : kNo<NodeId>});
}

const AllocatorWalk& AllocatorFeature::walk() {
  catchUp();
  return *walk_;
}

bool AllocatorFeature::isByHand() { return isOwn() && doings_.isByHand && !walk().run().record.rounds.empty(); }

const Board& AllocatorFeature::board() {
  catchUp();
  return board_;
}

const Sweep& AllocatorFeature::sweep() {
  catchUp();
  return sweep_;
}

void AllocatorFeature::pick(NodeId node) {
  picked_ = node;
  isBehind_ = true;
}

void AllocatorFeature::writeKeys(ViewKeys& keys) const {
  if (!workspace().panels().isOpen("allocator") || !hasFunction() || !isOwn()) return;
  if (doings_.place == 0 && !doings_.isByHand) return;
  keys.emplace_back("alloc", fmt::format("{}.{}", doings_.function, doings_.place));
  if (doings_.isByHand)
    keys.emplace_back("colours", doings_.choices.empty() ? std::string(kNoColours) : linkTextOf(doings_.choices));
}

void AllocatorFeature::readKeys(const Link& link) {
  const std::string place(link["alloc"]);
  const size_t dot = place.rfind('.');
  if (dot == std::string::npos) return;
  const uint64_t number = std::min<uint64_t>(numberIn(place.substr(dot + 1)).value_or(0), UINT32_MAX);
  doings_ = {place.substr(0, dot), static_cast<size_t>(number), !link["colours"].empty(),
             handChoicesIn(link["colours"])};
  isBehind_ = true;
}

void AllocatorFeature::textOpened(From) {
  doings_ = {};
  isBehind_ = true;
}

void AllocatorFeature::describe(Sheet& sheet) {
  if (!whyEmpty().empty()) return sheet.text(whyEmpty());
  introduce(sheet, isByHand() ? "its interference graph, to colour by hand" : "how its values were given registers");
  describeControls(sheet);
  describeMoment(sheet);
  if (showsBoard()) describeNodes(sheet);
}

void AllocatorFeature::describeControls(Sheet& sheet) {
  const bool wasByHand = isByHand();
  {
    const auto line = sheet.line({.name = "controls"});
    wasByHand ? describeHandControls(sheet) : describeSteps(sheet);
    const Command byHand = {.id = "alloc:hand",
                            .label = "By hand",
                            .hint = "Colour the graph yourself, and see the code that results",
                            .isEnabled = !walk().run().record.rounds.empty()};
    if (sheet.toggle(byHand, wasByHand)) {
      change().isByHand = !wasByHand;
      picked_ = kNo<NodeId>;
    }
  }
  if (wasByHand) return;
  if (const auto place = sheet.slider({"alloc:place", "Step of the allocator"}, walk().place(), walk().lastPlace())) {
    change().place = static_cast<size_t>(*place);
    picked_ = kNo<NodeId>;
  }
}

void AllocatorFeature::describeSteps(Sheet& sheet) {
  const size_t place = walk().place();
  const size_t last = walk().lastPlace();
  const auto offer = [&](Command command, size_t target) {
    command.isEnabled = target != place;
    if (!sheet.button(std::move(command))) return;
    change().place = target;
    picked_ = kNo<NodeId>;
  };
  offer({"alloc:start", "Start", "Go to before the allocator's first step"}, 0);
  offer({.id = "alloc:back", .label = "Undo the allocator's step", .symbol = Symbol::Backwards},
        place - (place > 0 ? 1 : 0));
  offer({.id = "alloc:step", .label = "The allocator's next step", .symbol = Symbol::Forwards},
        std::min(place + 1, last));
  offer({"alloc:spill", "Next spill", "Go to where a value is next spilled, or might be"},
        walk().nextSpill().value_or(place));
  offer({"alloc:end", "End", "Go to after the allocator's last step"}, last);
  const auto chosen = static_cast<size_t>(key_.compilation->options().allocator);
  const Command which = {.id = "alloc:allocator", .label = "allocator", .hint = "How values are given registers"};
  if (const auto index = sheet.choice(which, kAllocatorChoices, kAllocatorChoices[chosen].value)) {
    change().place = 0;
    workspace().setOption("allocator", kAllocatorChoices[*index].value);
  }
}

void AllocatorFeature::describeMoment(Sheet& sheet) {
  if (isByHand()) {
    describePalette(sheet);
    describeExtent(sheet);
    return describeOutcome(sheet);
  }
  const render::StepWords& words = walk().words();
  const bool isSpill = words.action.ends_with("spill");
  const Phrase action = toned(isSpill ? Tone::Warning : Tone::Accent, strong(words.action));
  sheet.status(action + (words.subject.empty() ? Phrase() : " " + asCode(words.subject)) + ": " + words.reason,
               {.name = "alloc:reason"});
  walk().isColouring() ? describeStack(sheet) : describeSweep(sheet);
  if (walk().isColouring()) describeExtent(sheet);
  const std::string round =
      walk().isColouring() ? fmt::format(", in round {}", inspect::numberOfRound(walk().round(), walk().run())) : "";
  sheet.text(fmt::format("Step {} of {}{}.", walk().place(), walk().lastPlace(), round),
             {"alloc:progress", Tone::Quiet});
  if (walk().place() == walk().lastPlace()) {
    sheet.text("Done. The code has " + render::textOf(inspect::trafficOf(*key_.compilation, key_.function)) + ".",
               {"alloc:done", Tone::Good});
  }
  if (walk().run().record.isTooLarge && key_.compilation->options().allocator == Allocator::Colouring)
    sheet.text(render::kTooLargeToColour, {.tone = Tone::Warning});
}

void AllocatorFeature::describeStack(Sheet& sheet) {
  constexpr size_t kMostShown = 30;
  const inspect::ColouringReplay& replay = walk().colouring();
  const std::span<const NodeId> stack = replay.stack();
  Phrase words = stack.empty() ? "The stack is empty." : "Stack, from the top: ";
  for (size_t depth = 0; depth < std::min(stack.size(), kMostShown); ++depth) {
    const NodeId node = stack[stack.size() - 1 - depth];
    words += (depth == 0 ? "" : ", ") + asCode(render::nameOf(node, replay, walk().run()));
    if (replay.stateOf(node) == inspect::ColouringReplay::NodeIs::AtRisk) words += toned(Tone::Warning, " (may spill)");
  }
  if (stack.size() > kMostShown) words += fmt::format(" and {} more", stack.size() - kMostShown);
  sheet.text(words, {.name = "alloc:stack"});
}

void AllocatorFeature::describeExtent(Sheet& sheet) {
  if (!board().isPartial) return;
  sheet.text("This graph is large, so only the nodes around one are shown. Pick another to look around it.",
             {"alloc:partial", Tone::Quiet});
}

void AllocatorFeature::describeSweep(Sheet& sheet) {
  const uint32_t index = regalloc::instructionAt(walk().scan().position());
  sheet.text(fmt::format("At instruction {}: ", index) + asCode(walk().run().instructions[index].text),
             {.name = "alloc:position"});
  const auto list = [&](std::string_view name, std::string_view title, const std::string& members) {
    sheet.text(strong(title) + ": " + (members.empty() ? toned(Tone::Quiet, "none") : asCode(members)), {.name = name});
  };
  list("alloc:active", "Active", sweep().active);
  list("alloc:inactive", "Inactive", sweep().inactive);
  list("alloc:spilled", "In the frame", sweep().onStack);
  sheet.text(strong("Unhandled") + fmt::format(": {}", sweep().unhandled), {.name = "alloc:unhandled"});
}

void AllocatorFeature::describeNodes(Sheet& sheet) {
  const Board& shown = board();
  std::vector<std::string> moves(shown.discs.size());
  for (const Board::Tie& tie : shown.ties) {
    if (!tie.isMove()) continue;
    for (const auto& [from, to] : {std::pair(tie.one, tie.other), std::pair(tie.other, tie.one)}) {
      moves[from] += (moves[from].empty() ? "" : ", ") + shown.discs[to].name;
      if (tie.is == Board::Tie::Is::KeptMove) moves[from] += " (not coalesced)";
    }
  }
  const auto table =
      sheet.table("The interference graph", {"Node", "State", "Interferes with", "Moves"}, {.name = "alloc:nodes"});
  for (size_t index = 0; index < shown.discs.size(); ++index) {
    const Board::Disc& disc = shown.discs[index];
    if (disc.node == kNo<NodeId>) continue;
    const std::string id = fmt::format("pick-node={}", indexOf(disc.node));
    sheet.row({action(id, disc.name), disc.state, disc.neighbours, moves[index]}, {.isCurrent = disc.isLit});
    if (sheet.pressed() == id) pick(disc.node);
  }
}

}  // namespace spillway::web
