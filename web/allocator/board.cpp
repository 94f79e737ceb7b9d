#include "web/allocator/board.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/render/allocator_steps.h"

namespace spillway::web {
namespace {

using inspect::NodeId;

class BoardMaker {
 public:
  explicit BoardMaker(const Board::Scene& scene) : scene_(scene), replay_(scene.replay), graph_(scene.replay.graph()) {}

  Board make() {
    for (const NodeId node : seatedNodes()) {
      if (replay_.leaderOf(node) == node) addNode(node);
      ++board_.seats;
    }
    for (const auto& [node, disc] : discOfNode_) addEdges(node, disc);
    for (const RegisterSet registers : inspect::precolouredOf(graph_)) addRegisters(registers);
    for (const inspect::MoveId move : graph_.moves.ids()) addMove(move);
    return std::move(board_);
  }

 private:
  using Disc = Board::Disc;
  using NodeIs = inspect::ColouringReplay::NodeIs;
  using Tie = Board::Tie;

  /// In the order in which they come to life, which keeps most edges short.
  std::vector<NodeId> seatedNodes() {
    board_.isPartial = graph_.nodes.size() > Board::kMostSeats;
    std::vector<NodeId> nodes = board_.isPartial ? surroundings() : std::vector<NodeId>();
    for (uint32_t index = 0; !board_.isPartial && index < graph_.nodes.size(); ++index) nodes.push_back(NodeId{index});
    std::sort(nodes.begin(), nodes.end(), [&](NodeId a, NodeId b) {
      return std::pair(graph_.nodes[a].life.from, a) < std::pair(graph_.nodes[b].life.from, b);
    });
    return nodes;
  }

  std::vector<NodeId> surroundings() const {
    std::vector<NodeId> nodes;
    const auto seat = [&](NodeId node) {
      if (node == kNo<NodeId> || nodes.size() == Board::kMostSeats) return;
      if (std::find(nodes.begin(), nodes.end(), replay_.leaderOf(node)) == nodes.end())
        nodes.push_back(replay_.leaderOf(node));
    };
    seat(scene_.focus == kNo<NodeId> ? NodeId{0} : scene_.focus);
    seat(scene_.second);
    const NodeId centre = nodes.front();
    for (const regalloc::NodeMove& move : graph_.moves) {
      if (!inspect::isCopy(move) || move.other == kNo<NodeId>) continue;
      if (replay_.leaderOf(move.node) == centre) seat(move.other);
      if (replay_.leaderOf(move.other) == centre) seat(move.node);
    }
    for (const NodeId neighbour : presentNeighboursOf(centre)) seat(neighbour);
    return nodes;
  }

  std::vector<NodeId> presentNeighboursOf(NodeId node) const {
    std::vector<NodeId> neighbours = replay_.neighboursOf(node);
    std::erase_if(neighbours, [&](NodeId each) { return replay_.isOnStack(each); });
    return neighbours;
  }

  std::optional<size_t> placeAmongColours(Reg reg) const {
    const auto found = std::find(graph_.colours.begin(), graph_.colours.end(), reg);
    return found == graph_.colours.end() ? std::nullopt : std::optional<size_t>(found - graph_.colours.begin());
  }

  /// Nodes that have been coalesced into one register count as that register.
  size_t degreeOf(NodeId node, const std::vector<NodeId>& neighbours) const {
    RegisterSet registers = replay_.forbiddenTo(node);
    size_t others = 0;
    for (const NodeId neighbour : neighbours) {
      if (replay_.stateOf(neighbour) == NodeIs::Precoloured) {
        registers.add(replay_.colourOf(neighbour));
      } else {
        ++others;
      }
    }
    return others + registers.size();
  }

  std::string namesOfNeighbours(NodeId node, const std::vector<NodeId>& neighbours) const {
    std::vector<std::string> names;
    for (size_t i = 0; i < std::min(neighbours.size(), Board::kMostSeats); ++i)
      names.push_back(render::nameOf(neighbours[i], replay_, scene_.run));
    if (neighbours.size() > names.size()) names.push_back(fmt::format("{} more", neighbours.size() - names.size()));
    if (!replay_.forbiddenTo(node).empty()) names.push_back(render::namesOf(replay_.forbiddenTo(node)));
    return fmt::format("{}", fmt::join(names, ", "));
  }

  void addNode(NodeId node) {
    const std::vector<NodeId> neighbours = presentNeighboursOf(node);
    const auto choice = scene_.byHand.find(node);
    const Reg reg = choice == scene_.byHand.end() ? replay_.colourOf(node) : choice->second;
    const auto isIt = [&](NodeId other) { return other != kNo<NodeId> && replay_.leaderOf(other) == node; };
    Disc disc = {.seat = board_.seats,
                 .node = node,
                 .name = render::nameOf(node, replay_, scene_.run),
                 .colour = placeAmongColours(reg),
                 .isLit = isIt(scene_.focus) || isIt(scene_.second),
                 .line = inspect::lineAt(graph_.nodes[node].life.from, scene_.run),
                 .neighbours = namesOfNeighbours(node, neighbours)};
    const auto set = [&](Disc::Is is, std::string_view state) {
      disc.is = is;
      disc.state = state;
    };
    if (reg != Reg::None) {
      set(Disc::Is::Coloured, nameOf(reg));
    } else if (choice != scene_.byHand.end() || replay_.stateOf(node) == NodeIs::Spilled) {
      set(Disc::Is::Spilled, "spilled");
    } else if (replay_.stateOf(node) == NodeIs::AtRisk) {
      set(Disc::Is::AtRisk, "may spill");
    } else if (replay_.stateOf(node) == NodeIs::Stacked) {
      set(Disc::Is::Stacked, "stacked");
    } else {
      set(Disc::Is::Plain, fmt::format("degree {}", degreeOf(node, neighbours)));
    }
    if (!replay_.isOnStack(node)) discOfNode_[node] = board_.discs.size();
    board_.discs.push_back(std::move(disc));
  }

  void addEdge(size_t one, size_t other) {
    const std::optional<size_t> colour = board_.discs[one].colour;
    board_.ties.push_back(
        {colour && colour == board_.discs[other].colour ? Tie::Is::Conflict : Tie::Is::Edge, one, other});
  }

  void addEdges(NodeId node, size_t disc) {
    for (const NodeId neighbour : replay_.neighboursOf(node)) {
      if (neighbour > node && discOfNode_.contains(neighbour)) addEdge(disc, discOfNode_[neighbour]);
    }
  }

  void addRegisters(RegisterSet registers) {
    constexpr uint32_t kMostNamed = 2;
    const Reg first = *registers.begin();
    const size_t own = board_.discs.size();
    const bool areMany = registers.size() > kMostNamed;
    board_.discs.push_back(
        {.is = Disc::Is::Register,
         .seat = board_.seats++,
         .name = areMany ? fmt::format("{} +{}", nameOf(first), registers.size() - 1) : render::namesOf(registers),
         .state = "precoloured: " + render::namesOf(registers),
         .colour = registers.size() == 1 ? placeAmongColours(first) : std::nullopt});
    discOfRegister_[first] = own;
    for (const auto& [node, disc] : discOfNode_) {
      if (!replay_.forbiddenTo(node).contains(first)) continue;
      const std::optional<size_t> colour = board_.discs[disc].colour;
      board_.ties.push_back(
          {colour && registers.contains(graph_.colours[*colour]) ? Tie::Is::Conflict : Tie::Is::Edge, disc, own});
    }
  }

  void addMove(inspect::MoveId id) {
    using MoveIs = inspect::ColouringReplay::MoveIs;
    const regalloc::NodeMove& move = graph_.moves[id];
    if (!inspect::isCopy(move) || replay_.stateOf(id) == MoveIs::Coalesced) return;
    const auto one = discOfNode_.find(replay_.leaderOf(move.node));
    const bool isToRegister = move.other == kNo<NodeId>;
    if (one == discOfNode_.end() || (!isToRegister && !discOfNode_.contains(replay_.leaderOf(move.other)))) return;
    const size_t other = isToRegister ? discOfRegister_[move.reg] : discOfNode_[replay_.leaderOf(move.other)];
    if (other == one->second || !moved_.emplace(std::min(one->second, other), std::max(one->second, other)).second)
      return;
    board_.ties.push_back(
        {replay_.stateOf(id) == MoveIs::Open ? Tie::Is::Move : Tie::Is::KeptMove, one->second, other});
  }

  const Board::Scene& scene_;
  const inspect::ColouringReplay& replay_;
  const regalloc::Graph& graph_;
  Board board_;
  std::map<NodeId, size_t> discOfNode_;  // of those that are not on the stack
  std::map<Reg, size_t> discOfRegister_;
  std::set<std::pair<size_t, size_t>> moved_;
};

}  // namespace

Board Board::of(const Scene& scene) { return BoardMaker(scene).make(); }

}  // namespace spillway::web
