#include "web/graph/stage_feature.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/inspect/code/machine_flow.h"
#include "core/render/flow_words.h"
#include "core/render/listing.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

inspect::LineRange linesIn(const analysis::Flow::Block& block) {
  inspect::LineRange lines = {UINT32_MAX, 0, ""};
  for (const analysis::Flow::Instruction& instruction : block.instructions) {
    if (instruction.line != 0)
      lines = {std::min(lines.first, instruction.line), std::max(lines.last, instruction.line), ""};
  }
  return lines.last == 0 ? inspect::LineRange{block.line, block.line, ""} : lines;
}

bool hasLine(const analysis::Flow::Block& block, uint32_t line) {
  const auto isOnIt = [&](const analysis::Flow::Instruction& instruction) { return instruction.line == line; };
  return block.line == line || std::any_of(block.instructions.begin(), block.instructions.end(), isOnIt);
}

}  // namespace

void StageFeature::describe(Sheet& sheet) { describeParts(sheet, true, false); }

void StageFeature::describeBesidePicture(Sheet& sheet) { describeParts(sheet, showsTables(), true); }

void StageFeature::describeParts(Sheet& sheet, bool hasTables, bool hasPicture) {
  if (!hasFunction()) return sheet.text(purpose());
  introduce(sheet, fmt::format("{} {}", counted(report().flow.blocks.size(), "block"), render::textOf(report().stage)));
  {
    const auto controls = sheet.line({.name = kControls});
    if (whyEmpty().empty()) describeControls(sheet);
    if (!report().isAssembly) describeStageChoice(sheet);
    if (hasPicture && whyEmpty().empty() && pictures().size() > 1) describePictureChoice(sheet);
  }
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why);
  {
    const auto words = sheet.group({.name = kWords});
    describeWords(sheet);
    sheet.text(render::noteOnUnreachable(report()), {.tone = Tone::Quiet});
  }
  const auto tables = sheet.group({.name = kTables});
  if (hasTables && whyEmpty().empty()) describeTables(sheet);
}

void StageFeature::describeStageChoice(Sheet& sheet) {
  std::vector<inspect::FlowStage> stages = inspect::stagesOf(*functionKey().compilation);
  if (!offersMachineCode()) stages.pop_back();
  std::vector<std::pair<std::string, std::string>> words;
  for (const inspect::FlowStage& stage : stages) words.emplace_back(render::wordFor(stage), render::textOf(stage));
  std::vector<Sheet::Alternative> alternatives;
  for (const auto& [word, text] : words) alternatives.push_back({word, text});
  const std::optional<size_t> picked =
      sheet.choice({"stage", "Stage", "The source, the SSA form after any pass, or the code"}, alternatives,
                   render::wordFor(report().stage));
  if (!picked) return;
  stage_ = *picked == 0 ? "" : words[*picked].first;
  forgetReport();
}

void StageFeature::describePictureChoice(Sheet& sheet) {
  const std::optional<size_t> picked = sheet.choice({"show", "Show"}, pictures(), picture());
  if (!picked) return;
  picture_ = *picked;
  reanalyse();
}

void StageFeature::reanalyse() {
  refusal_ = analyse(report_);
  ++revision_;
}

void StageFeature::textOpened(From) {
  stage_.clear();
  forgetReport();
}

void StageFeature::writeKeys(ViewKeys& keys) const {
  if (!isOpen()) return;
  if (!stage_.empty()) keys.emplace_back("stage", stage_);
  if (picture_ != 0) keys.emplace_back("show", picture());
  if (selected_ && selected_->subject == workspace().attention().selected())
    keys.emplace_back("block", report_.nameOf(selected_->block));
}

void StageFeature::readKeys(const Link& link) {
  if (!isOpen()) return;
  stage_ = link["stage"];
  forgetReport();
  picture_ = 0;
  for (size_t index = 0; index < pictures().size(); ++index) {
    if (pictures()[index].value == link["show"]) picture_ = index;
  }
  if (link["block"].empty() || !whyEmpty().empty()) return;
  for (uint32_t block = 0; block < report_.flow.blocks.size(); ++block) {
    if (report_.nameOf(block) == link["block"]) select(block);
  }
}

std::string StageFeature::whyEmpty() {
  if (!hasFunction()) return std::string(purpose());
  report();
  return refusal_;
}

const inspect::StageReport& StageFeature::report() {
  if (key_ == functionKey() && syntax_ == workspace().document().syntax()) return report_;
  key_ = functionKey();
  syntax_ = workspace().document().syntax();
  const front::CompiledSource& compilation = *workspace().document().listed();
  const Result<inspect::FlowStage> stage = render::stageNamed(stage_, compilation);
  report_ = inspect::reportOnStage(compilation, key_.function, stage ? *stage : inspect::FlowStage(),
                                   compilation.textWith(key_.function), syntax_);
  pointed_.reset();
  selected_.reset();
  litFor_.reset();
  reanalyse();
  return report_;
}

Language StageFeature::language() {
  if (report().stage.is != inspect::FlowStage::Is::Source) return Language::Sir;
  return workspace().document().listed()->sources()[report_.file].language;
}

bool StageFeature::isOpen() const { return workspace().panels().isOpen(name_); }

bool StageFeature::hasLabels() const {
  if (!hasFunction()) return false;
  const auto& functions = workspace().document().listed()->program().functions;
  return std::any_of(functions.begin(), functions.end(),
                     [](const auto& each) { return !each.labels.empty() || each.isAssembly(); });
}

bool StageFeature::isCoursework() const {
  return hasLabels() && workspace().document().listed()->sources()[FileId{}].language == Language::Bril;
}

std::optional<uint32_t> StageFeature::meantBlock() const {
  for (const std::optional<Meant>& meant : {pointed_, selected_}) {
    if (meant && meant->subject == workspace().attention().subject()) return meant->block;
  }
  return std::nullopt;
}

const analysis::Set& StageFeature::litBlocks() {
  const size_t count = report().flow.blocks.size();
  const std::pair wanted(workspace().attention().subject(), meantBlock());
  if (std::exchange(litFor_, wanted) == wanted) return lit_;
  if (wanted.second) return lit_ = {*wanted.second};
  lit_.clear();
  for (uint32_t block = 0; block < count; ++block) {
    if (hasAnythingLit(block)) lit_.push_back(block);
  }
  return lit_;
}

bool StageFeature::hasAnythingLit(uint32_t block) {
  const analysis::Flow::Block& own = report_.flow.blocks[block];
  for (size_t instruction = 0; instruction < own.instructions.size(); ++instruction) {
    if (isLit(block, instruction)) return true;
  }
  const bool hasLabel = report_.stage.is == inspect::FlowStage::Is::Source && own.line != 0;
  return hasLabel && workspace().attention().lit().lines.contains({own.line, report_.file});
}

std::optional<uint32_t> StageFeature::focus() {
  return litBlocks().empty() ? std::nullopt : std::optional(litBlocks().front());
}

bool StageFeature::isLit(uint32_t block, size_t instruction) {
  const analysis::Flow::Block& own = report_.flow.blocks[block];
  const Relatives& lit = workspace().attention().lit();
  if (report_.stage.is == inspect::FlowStage::Is::Machine)
    return lit.hasInstruction(functionId(), own.code.first + static_cast<uint32_t>(instruction));
  const uint32_t line = own.instructions[instruction].line;
  return line != 0 && lit.lines.contains({line, report_.file});
}

// A line may be in several blocks, and then which of them the run is in is not known.
bool StageFeature::hasRunIn(uint32_t block) {
  const DebugSession* session = workspace().run().session();
  const std::optional<InstructionRef> here = session ? session->here() : std::nullopt;
  if (!here || here->function != functionId()) return false;
  if (isMachineCode()) return inspect::blockOf(report_.flow, here->index) == block;
  const std::vector<analysis::Flow::Block>& blocks = report_.flow.blocks;
  const auto isThere = [&](const auto& each) {
    return hasLine(each, function().instructions[here->index].line.number());
  };
  return isThere(blocks[block]) && std::count_if(blocks.begin(), blocks.end(), isThere) == 1;
}

std::string StageFeature::summaryOf(uint32_t block) {
  const analysis::Flow::Block& own = report().flow.blocks[block];
  inspect::LineRange lines = linesIn(own);
  if (isMachineCode() && !report_.isAssembly) {
    const inspect::Note& last = function().instructions[own.code.end() - 1].note;
    if (own.edges.empty() && !last.empty()) return render::textOf(last);
    lines = inspect::rangeOfLines(own.code, *key_.compilation, key_.function);
  }
  const auto& [first, last, inlinedFrom] = lines;
  const std::string range = first == last ? fmt::format("line {}", first) : fmt::format("lines {}–{}", first, last);
  return inlinedFrom.empty() ? range : fmt::format("{} in {}", range, inlinedFrom);
}

Subject StageFeature::subjectFor(uint32_t block, uint32_t line) {
  const analysis::Flow::Block& own = report().flow.blocks[block];
  if (isMachineCode()) return {Subject::Is::Block, functionId(), own.code.first, own.code.count};
  if (report_.stage.is == inspect::FlowStage::Is::Ssa)
    return {Subject::Is::Line, functionId(), line != 0 ? line : own.line};
  const inspect::LineRange lines = linesIn(own);
  const uint32_t first = std::min(lines.first, own.line);
  return {Subject::Is::Line, functionId(), first, lines.last - first + 1};
}

void StageFeature::point(uint32_t block, uint32_t line) {
  pointed_ = Meant{subjectFor(block, line), block};
  workspace().attention().hover(pointed_->subject);
}

void StageFeature::select(uint32_t block, uint32_t line) {
  selected_ = Meant{subjectFor(block, line), block};
  pointed_.reset();
  workspace().select(selected_->subject);
}

Phrase StageFeature::blockSelector(const Sheet& sheet, uint32_t block) {
  const std::string id = fmt::format("block={}", block);
  if (sheet.pressed() == id) select(block);
  return action(id, report_.nameOf(block));
}

}  // namespace spillway::web
