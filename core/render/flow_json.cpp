#include "core/render/flow_json.h"

#include <functional>
#include <span>

#include "core/render/flow_words.h"
#include "core/render/json.h"

namespace spillway::render {
namespace {

void writeBlockNames(JsonWriter& json, std::span<const uint32_t> blocks, const inspect::StageReport& report) {
  json.array(blocks, [&](uint32_t block) { json.value(report.nameOf(block)); });
}

void writeValueNames(JsonWriter& json, std::span<const uint32_t> values, const inspect::StageReport& report) {
  json.array(values, [&](uint32_t value) { json.value(report.flow.values[value].name); });
}

void writeBlockOrNull(JsonWriter& json, std::string_view key, uint32_t block, const inspect::StageReport& report) {
  json.memberOrNull(key, block == analysis::kNone ? "" : report.nameOf(block));
}

void writeObjects(JsonWriter& json, size_t count, const std::function<void(uint32_t)>& writeMembers) {
  json.objects(IdRange<uint32_t>(count), writeMembers);
}

void writeBlocks(JsonWriter& json, const inspect::StageReport& report, const std::function<void(uint32_t)>& writeRest) {
  writeObjects(json.key("blocks"), report.flow.blocks.size(), [&](uint32_t block) {
    json.member("name", report.nameOf(block));
    writeRest(block);
  });
}

void writeVisit(JsonWriter& json, const analysis::Liveness::Visit& visit, const inspect::StageReport& report) {
  writeValueNames(json.key("live_in"), visit.in, report);
  writeValueNames(json.key("live_out"), visit.out, report);
}

}  // namespace

void writeFlow(JsonWriter& json, const inspect::StageReport& report) {
  writeBlocks(json, report, [&](uint32_t index) {
    const analysis::Flow::Block& block = report.flow.blocks[index];
    writeValueNames(json.key("parameters"), block.parameters, report);
    json.key("instructions").objects(block.instructions, [&](const analysis::Flow::Instruction& instruction) {
      json.member("text", instruction.text);
      writeLine(json, instruction.line, report.fileName);
    });
    writeBlockNames(json.key("predecessors"), report.predecessors[index], report);
    json.key("successors").array(block.edges, [&](const analysis::Flow::Edge& edge) {
      json.value(report.nameOf(edge.to));
    });
    json.key("conditions").array(block.edges, [&](const analysis::Flow::Edge& edge) { json.value(labelOf(edge)); });
    if (block.jumpsAnywhere) json.member("jumps_anywhere", true);
  });
}

void writeLiveness(JsonWriter& json, const analysis::Liveness& liveness, const inspect::StageReport& report) {
  json.member("method", kWhoseRounds);
  json.member("order", wordFor(liveness.order));
  writeBlocks(json, report, [&](uint32_t block) {
    writeValueNames(json.key("use"), liveness.use[block], report);
    writeValueNames(json.key("def"), liveness.def[block], report);
    writeVisit(json, liveness.fixedPointOf(block), report);
  });
  json.key("rounds").array(IdRange<uint32_t>(liveness.roundCount()), [&](uint32_t round) {
    writeObjects(json, liveness.blockCount(), [&](uint32_t turn) {
      const analysis::Liveness::Visit& visit = liveness.visits[round * liveness.blockCount() + turn];
      json.member("block", report.nameOf(visit.block));
      writeVisit(json, visit, report);
      json.member("changed", visit.changesIn || visit.changesOut);
    });
  });
}

void writeDominance(JsonWriter& json, const inspect::DominanceReport& found, const inspect::StageReport& report) {
  json.member("method", kWhoseDominators);
  writeBlocks(json, report, [&](uint32_t block) {
    writeBlockOrNull(json, "idom", found.dominance.parents[block], report);
    writeBlockNames(json.key("children"), found.dominance.children[block], report);
    writeBlockNames(json.key("frontier"), found.dominance.frontiers[block], report);
  });
  writeObjects(json.key("loops"), found.loops.size(), [&](uint32_t index) {
    const auto loop = static_cast<uint32_t>(found.loops.size() - 1 - index);
    json.member("header", report.nameOf(report.nest.loops[loop].header));
    json.member("depth", report.nest.depthOf(loop));
    json.member("irreducible", report.nest.loops[loop].isIrreducible);
    writeBlockNames(json.key("blocks"), found.loops[loop].all, report);
    writeBlockNames(json.key("entries"), found.loops[loop].entries, report);
    writeBlockNames(json.key("latches"), found.loops[loop].latches, report);
  });
  json.key("phis").objects(found.phis, [&](const analysis::Phi& phi) {
    json.member("block", report.nameOf(phi.block));
    json.member("variable", report.flow.values[phi.value].name);
    json.member("placed", phi.exists());
    json.member("verdict", wordFor(phi.is));
    writeBlockOrNull(json, "frontier_of", phi.cause ? phi.cause->block : analysis::kNone, report);
    json.member("reason", reasonFor(phi, report));
  });
}

}  // namespace spillway::render
