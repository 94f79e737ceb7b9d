#include "core/render/views.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/inspect/code/frame_report.h"
#include "core/inspect/code/interval_report.h"
#include "core/lir/printer.h"
#include "core/program/options.h"

namespace spillway {
namespace {

std::string withoutTrailingSpaces(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string rowOf(const SlotReport& slot) {
  return withoutTrailingSpaces(fmt::format("  {:<9} {:>5}  {:<14}  {:<6}  {}", slot.address, slot.size,
                                           nameOf(slot.role), slot.kind, fmt::join(slot.values, ", ")));
}

std::string frameView(const FrameReport& frame) {
  std::vector<std::string> terms;
  for (const SizeTerm& term : frame.sum) terms.push_back(fmt::format("{} {}", term.bytes, term.what));
  std::string text = frame.allocated ? fmt::format("frame size {}, total {} = {}\n", frame.frameSize,
                                                   frame.totalFrameSize, fmt::join(terms, " + "))
                                     : "frame size 0: it needs no frame\n";
  if (frame.stackAlignment > kStackAlignment)
    text += fmt::format("rsp is then rounded down to a multiple of {}\n", frame.stackAlignment);
  for (auto slot = frame.incoming.rbegin(); slot != frame.incoming.rend(); ++slot) text += rowOf(*slot);
  for (auto slot = frame.slots.rbegin(); slot != frame.slots.rend(); ++slot) text += rowOf(*slot);
  return text;
}

std::string asmView(const FunctionReport& function) {
  constexpr size_t kDataRow = 16;
  std::string text;
  for (const InstructionReport& instruction : function.instructions) {
    if (!instruction.label.empty()) text += instruction.label + ":\n";
    const std::string bytes = fmt::format("{:02x}", fmt::join(function.bytesOf(instruction), " "));
    text += fmt::format("  {:>4x}  {:<29} {:<38} ; line {}{}{}\n", instruction.offset, bytes, instruction.text,
                        instruction.line, instruction.note.empty() ? "" : ", ", instruction.note);
    if (instruction.safepoint)
      text += fmt::format("{:38}safepoint: {}\n", "", describeReferences(function.safepoints[*instruction.safepoint]));
  }
  if (!function.data.empty()) text += "data:\n";
  for (size_t offset = 0; offset < function.data.size(); offset += kDataRow) {
    const auto row = std::span(function.data).subspan(offset, std::min(kDataRow, function.data.size() - offset));
    text += fmt::format("  {:>4x}  {:02x}\n", function.dataOffset + offset, fmt::join(row, " "));
  }
  return text;
}

std::string sourceView(const Compilation& compilation, const program::Function& function) {
  const size_t start = compilation.text().find_last_of("\r\n", function.span.offset) + 1;
  return compilation.text().substr(start, function.statements.back().span.end() - start) + '\n';
}

std::string intervalsView(const CompiledFunction& compiled, const lir::VariableNamer& nameVariable) {
  const Stages& stages = *compiled.stages;
  std::string text = "value           kind    place [first..last instruction of the lir view]\n";
  for (const lir::VReg vreg : stages.lir.vregs.ids()) {
    std::vector<std::string> stays;
    stages.allocation.forEachStay(vreg, [&](regalloc::Range range, lir::Location location) {
      stays.push_back(fmt::format("{} [{}..{}]",
                                  describeLocation(location, stages.lir.vregs[vreg].kind, compiled.frame),
                                  regalloc::instructionAt(range.from), regalloc::instructionAt(range.to - 1)));
    });
    if (stays.empty()) continue;
    text += fmt::format("{:<15} {:<7} {}\n", nameOf(vreg, stages.lir, nameVariable),
                        nameOf(stages.lir.vregs[vreg].kind), fmt::join(stays, ", "));
  }
  return text;
}

std::string pressureView(const IntervalReport& report) {
  std::string text;
  for (const PressureReport& pressure : report.pressure) {
    text += fmt::format("pressure: at most {} live, for {} {} registers\n",
                        *std::max_element(pressure.live.begin(), pressure.live.end()), pressure.available,
                        adjectiveFor(pressure.registerClass));
  }
  for (const SpillReport& spill : report.spills)
    text += fmt::format("spill of {} to {}: {}\n", spill.value, spill.location, spill.reason);
  return text;
}

std::string safepointsView(const Compilation& compilation, FunctionId function) {
  std::string text;
  for (const SafepointReport& safepoint : reportOnSafepoints(compilation, function)) text += textOf(safepoint);
  return text.empty() ? "no safepoints: it neither calls, allocates nor deoptimises\n" : text;
}

std::string passesView(const Compilation& compilation, FunctionId function) {
  std::string text = fmt::format("{:<22} {:>9} {:>9}\n", "after", "node size", "bytes");
  for (const PassReport& pass : compilation.reportOnPasses(function)) {
    const std::string bytes = pass.codeSize ? std::to_string(*pass.codeSize) : "too many";
    text +=
        fmt::format("  {:<20} {:>9} {:>9}{}\n", pass.name, pass.nodeSize, bytes, pass.hasChanged ? "  changed" : "");
  }
  return text;
}

std::string remarksView(std::span<const Remark> remarks) {
  std::string text = remarks.empty() ? "" : "remarks\n";
  for (const Remark& remark : remarks) text += fmt::format("  line {}: {}\n", remark.line, remark.text);
  return text;
}

std::string describeSize(NodeSize size) {
  if (size == NodeSize::Ignored) return "not counted";
  return size == NodeSize::Unknown ? "of size ?" : fmt::format("of size {}", valueOf(size));
}

std::string costsView(const Compilation& compilation, FunctionId function) {
  const Description& description = compilation.describe(function);
  std::string text =
      fmt::format("node size {} as written, {} as compiled; {} of code\n", description.nodeSizeAsWritten,
                  compilation.nodeSizeOf(function), counted(compilation.function(function).code.size(), "byte"));
  for (const auto& [op, size, count] : description.operations)
    text += fmt::format("  {:<12} {:>6} {}, like {}\n", infoOf(op).name, count, describeSize(size), infoOf(op).twin);
  return text + passesView(compilation, function) + remarksView(description.remarks);
}

}  // namespace

std::string textOf(View view, const Compilation& compilation, FunctionId function, decode::Syntax syntax) {
  const program::Function& source = compilation.program().functions[function];
  const CompiledFunction& compiled = compilation.stagesOf(function);
  const lir::VariableNamer nameVariable = [&](VariableId variable) {
    return compiled.stages->optimised.variables[variable].name;
  };
  switch (view) {
    case View::Frame:
      return frameView(reportOnFrame(compiled, compilation.options()));
    case View::Asm:
      return asmView(reportOn(compilation, function, syntax));
    case View::Source:
      return sourceView(compilation, source);
    case View::Ssa:
      return compilation.print(function, Printout::Ssa);
    case View::Opt:
      return compilation.print(function, Printout::Optimised);
    case View::Lir:
      return compilation.print(function, Printout::Lir);
    case View::Intervals:
      return intervalsView(compiled, nameVariable) + pressureView(reportOnIntervals(compilation, function));
    case View::Safepoints:
      return safepointsView(compilation, function);
    case View::Costs:
      break;
  }
  return costsView(compilation, function);
}

std::string headingOf(const Compilation& compilation, FunctionId function) {
  const program::Function& source = compilation.program().functions[function];
  const CompiledFunction& compiled = compilation.stagesOf(function);
  std::vector<std::string> parameters;
  for (const program::Assignee& parameter : source.ownParameters()) {
    parameters.push_back(fmt::format("{}: {} in {}", source.variables[parameter.variable].name,
                                     compilation.program().nameOf(source.typeOf(parameter)),
                                     describeParameter(compiled, parameters.size())));
  }
  const Type type = source.resultType;
  const std::string result =
      type == Type::None ? ""
                         : fmt::format(" -> {} in {}", compilation.program().nameOf(type), describeResult(compiled));
  return fmt::format("func {}({}){}", source.name, fmt::join(parameters, ", "), result);
}

std::string preambleOf(const program::Program& program) {
  const Options& options = program.options;
  std::string settings;
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(options) != option.get(Options()))
      settings += fmt::format(" {}={}", option.name, option.textIn(options));
  }
  std::string text = settings.empty() ? "" : fmt::format("options{}\n", settings);
  for (const program::Class& declared : program.classes) text += declarationOf(declared, program.classes) + '\n';
  return text;
}

}  // namespace spillway
