#include "core/render/views.h"

#include <map>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/inspect/code/interval_report.h"
#include "core/inspect/code/report.h"
#include "core/program/declarations.h"
#include "core/program/options.h"
#include "core/render/analyses.h"
#include "core/render/interference.h"
#include "core/render/items.h"
#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/safepoints.h"
#include "core/render/slots.h"
#include "core/render/spills.h"

namespace spillway::render {
namespace {

std::string withoutTrailingSpaces(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string rowOf(const inspect::SlotReport& slot) {
  std::string owners = ownersOf(slot);
  for (const inspect::CalleesParameter& parameter : slot.parameters) {
    const std::string_view lead = &parameter != slot.parameters.data() ? ", " : owners.empty() ? "for " : ", for ";
    owners += fmt::format("{}{}{}", lead, textOf(parameter), parameter.isRoot ? " (a root)" : "");
  }
  return withoutTrailingSpaces(fmt::format("  {:<9} {:>5}  {:<14}  {:<6}  {}", textOf(slot.address), slot.size,
                                           nameOf(slot.role), kindNameOf(slot), owners));
}

std::string frameView(const inspect::FrameReport& frame) {
  std::vector<std::string> terms;
  for (const inspect::SizeTerm term : frame.sum) terms.push_back(fmt::format("{} {}", term.bytes, wordsFor(term)));
  std::string text = frame.allocated ? fmt::format("frame size {}, total {} = {}\n", frame.frameSize,
                                                   frame.totalFrameSize, fmt::join(terms, " + "))
                                     : "frame size 0: it needs no frame\n";
  if (frame.stackAlignment > kStackAlignment)
    text += fmt::format("rsp is then rounded down to a multiple of {}\n", frame.stackAlignment);
  if (frame.growsStack) text += "arrays of run-time length then take rsp, and the outgoing area, further down\n";
  for (auto slot = frame.incoming.rbegin(); slot != frame.incoming.rend(); ++slot) text += rowOf(*slot);
  for (auto slot = frame.slots.rbegin(); slot != frame.slots.rend(); ++slot) text += rowOf(*slot);
  return text;
}

std::string dataView(const inspect::FunctionReport& function) {
  constexpr uint32_t kBytesPerRow = 16;
  std::string text = function.data.empty() ? "" : "data:\n";
  for (const DataRow& row : dataRowsOf(function, kBytesPerRow)) {
    const std::string entry =
        row.table ? textOfEntry(function.contents.jumpTables[*row.table], row.entry, function) : "";
    const std::string bytes = fmt::format("{:02x}", fmt::join(row.bytes.of(function.data), " "));
    text +=
        withoutTrailingSpaces(fmt::format("  {:>4x}  {:<29} {}", function.dataOffset + row.bytes.first, bytes, entry));
  }
  return text;
}

std::string asmView(const inspect::FunctionReport& function) {
  std::string text;
  for (const inspect::InstructionReport& instruction : function.instructions) {
    if (!instruction.label.empty()) text += instruction.label + ":\n";
    const std::string bytes = fmt::format("{:02x}", fmt::join(function.bytesOf(instruction), " "));
    text +=
        fmt::format("  {:>4x}  {:<29} {:<38} ; line {}{}{}{}\n", instruction.offset, bytes, instruction.text,
                    instruction.line.number(), instruction.upstream ? " (" + instruction.upstream->text() + ")" : "",
                    instruction.note.empty() ? "" : ", ", textOf(instruction.note));
    if (instruction.safepoint)
      text += fmt::format("{:38}safepoint: {}\n", "", referencesOf(function.safepoints[*instruction.safepoint]));
  }
  return text + dataView(function);
}

/// From the start of its first line to its closing brace, or the end of its last instruction's line.
std::string sourceView(std::string_view file, const program::Function& function, const program::Program& program) {
  const program::Position& last = program.positions[function.lastPosition()];
  uint32_t line = 1;
  for (; line < program.lineOf(function.position).number(); ++line) takeLine(file);
  std::string_view rest = file;
  for (; line < last.line; ++line) takeLine(rest);
  const size_t before = file.size() - rest.size();
  return std::string(file.substr(0, before + (function.isAssembly() ? takeLine(rest).size() : last.column))) + '\n';
}

/// With the number that it has in the lir view: "acc.12", "v7".
std::string numberedNameOf(const inspect::ValueReport& value) {
  if (value.name.empty()) return fmt::format("v{}", indexOf(value.id));
  if (value.id == kNo<inspect::VRegId>) return value.name;
  return fmt::format("{}{}.{}", value.isAddress ? "&" : "", value.name, indexOf(value.id));
}

std::string intervalsView(const inspect::IntervalReport& report) {
  std::string text = "value           kind    place [first..last instruction of the lir view]\n";
  std::map<inspect::VRegId, std::string> names;
  for (const inspect::ValueReport& value : report.values) {
    std::vector<std::string> stays;
    for (const auto& [first, last, location] : value.lirStays)
      stays.push_back(fmt::format("{} [{}..{}]", textOf(location), first, last));
    names[value.id] = numberedNameOf(value);
    text += fmt::format("{:<15} {:<7} {}\n", names[value.id], nameOf(value.kind), fmt::join(stays, ", "));
  }
  for (const inspect::PressureReport& pressure : report.pressure) {
    text += fmt::format("pressure: at most {} live, for {} {} registers\n", pressure.peak, pressure.available,
                        adjectiveFor(pressure.registerClass));
  }
  for (const inspect::SpillReport& spill : report.spills)
    text +=
        fmt::format("spill of {} to {}: {}\n", names[spill.value], textOf(spill.slot.address), textOf(spill.reason));
  return text;
}

std::string safepointsView(const Compilation& compilation, FunctionId function) {
  std::string text;
  for (const inspect::SafepointReport& safepoint : inspect::reportOnSafepoints(compilation, function))
    text += textOf(safepoint);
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
  for (const Remark& remark : remarks) text += fmt::format("  line {}: {}\n", remark.line.number(), remark.text);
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

bool applies(View view, const Compilation& compilation, FunctionId function) {
  return !compilation.isAssembly(function) || view == View::Asm || view == View::Source || view == View::Data ||
         view == View::Cfg;
}

std::string describeInapplicable(View view) {
  return fmt::format("the view {} shows the compiler's work, and this function is written in assembly",
                     kViewNames[static_cast<size_t>(view)]);
}

std::string textOf(View view, const Compilation& compilation, FunctionId function, decode::Syntax syntax,
                   std::string_view file) {
  const program::Function& source = compilation.program().functions[function];
  if (!applies(view, compilation, function))
    return fmt::format("{}{}\n", isSourceText(view) ? "; " + source.name + ": " : "", describeInapplicable(view));
  switch (view) {
    case View::Frame:
      return frameView(inspect::reportOnFrame(compilation, function));
    case View::Asm:
      return asmView(inspect::reportOn(compilation, function, syntax));
    case View::Source:
      return sourceView(file, source, compilation.program());
    case View::Ssa:
      return compilation.print(function, Printout::Ssa);
    case View::Opt:
      return compilation.print(function, Printout::Optimised);
    case View::Lir:
      return compilation.print(function, Printout::Lir);
    case View::Intervals:
      return intervalsView(inspect::reportOnIntervals(compilation, function));
    case View::Safepoints:
      return safepointsView(compilation, function);
    case View::Data:
      return itemsView(compilation, function);
    case View::Interference:
      return interferenceView(compilation.watchAllocator(function));
    case View::Cfg:
    case View::Liveness:
    case View::Dominators:
      return textOfAnalysis(view, compilation, function, {file, syntax});
    case View::Costs:
      break;
  }
  return costsView(compilation, function);
}

std::string headingOf(const Compilation& compilation, FunctionId function) {
  const auto typeAndPlaceOf = [](const inspect::Passage& passage) {
    return fmt::format("{} in {}", passage.type.name, textOf(passage));
  };
  const inspect::SignatureReport signature = inspect::signatureOf(compilation, function);
  if (signature.isUntyped) return "func " + compilation.function(function).name;
  std::vector<std::string> parameters;
  for (const auto& [name, passage] : signature.parameters) parameters.push_back(name + ": " + typeAndPlaceOf(passage));
  if (signature.isVariadic) parameters.emplace_back("...");
  return fmt::format("func {}({}){}", compilation.function(function).name, fmt::join(parameters, ", "),
                     signature.result ? " -> " + typeAndPlaceOf(*signature.result) : "");
}

std::string preambleOf(const Compilation& compilation) {
  const program::Program& program = compilation.program();
  const Options& options = compilation.options();
  std::string settings;
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(options) != option.get(Options()))
      settings += fmt::format(" {}={}", option.name, option.textIn(options));
  }
  std::string text = settings.empty() ? "" : fmt::format("options{}\n", settings);
  for (const program::Class& declared : program.classes) text += declarationOf(declared, program.classes) + '\n';
  for (const std::string& declaration : declarationsOf(program)) text += declaration + '\n';
  return text;
}

}  // namespace spillway::render
