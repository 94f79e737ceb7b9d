#include "web/code/code_feature.h"

#include <set>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/render/byte_text.h"
#include "core/render/gas.h"
#include "core/render/listing.h"
#include "core/render/safepoints.h"
#include "web/code/listing_rows.h"
#include "web/code/listing_words.h"
#include "web/document/words.h"
#include "web/workspace/roles.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

void addNote(Phrase& notes, const Phrase& note) {
  if (note.text().empty()) return;
  if (!notes.empty()) notes += "; ";
  notes += note;
}

}  // namespace

void CodeFeature::describe(Sheet& sheet) {
  if (!hasFunction()) return sheet.text(whyEmpty());
  {
    const auto controls = sheet.line();
    describeFunctionChoice(sheet);
    describeCommands(sheet);
  }
  // A command may have opened another text.
  if (!hasFunction()) return;
  const std::string caption = captionOf(function(), workspace().document());
  introduce(sheet, counted(function().code.size(), "byte") + (caption.empty() ? "" : "; ") + caption);
  describeInstructions(sheet);
  describeBreakpoint(sheet);
  describeData(sheet);
}

void CodeFeature::describeCommands(Sheet& sheet) {
  constexpr Sheet::Alternative kSyntaxes[] = {{"intel", "Intel", "add rax, [rsp+0x8]: the destination is first"},
                                              {"att", "AT&T", "add 0x8(%rsp), %rax: the destination is last"}};
  const bool isAtt = workspace().document().syntax() == decode::Syntax::Att;
  if (const auto picked = sheet.choice({"syntax", "Syntax"}, kSyntaxes, kSyntaxes[isAtt ? 1 : 0].value))
    workspace().setSyntax(*picked == 1 ? decode::Syntax::Att : decode::Syntax::Intel);
  if (sheet.button(
          {"pin", "Pin", "Keep this result. Then edit, or change an option, and Compare shows the difference."}))
    workspace().find<Pinner>()->pinListing();
  describeCopying(sheet);
  const Sources& sources = workspace().document().listed()->sources();
  const bool isSourceAlready = sources.size() == 1 && sources[FileId{}].language == Language::Gas;
  const Command edit{.id = "edit-as-assembly",
                     .label = "Edit as assembly",
                     .hint = "Make this listing the source, with its data and tests",
                     .isEnabled = !isStale()};
  if (!isSourceAlready && sheet.button(edit)) editAsAssembly();
}

void CodeFeature::describeCopying(Sheet& sheet) {
  const auto menu = sheet.menu({"copy-bytes", "Copy", "Copy the bytes as hex, a C array or a string"});
  if (!menu) return;
  const auto offer = [&](std::string_view id, std::string_view whose, std::span<const uint8_t> bytes) {
    for (size_t form = 0; form < render::kByteFormNames.size(); ++form) {
      if (sheet.item({fmt::format("copy-bytes:{}:{}", id, form),
                      fmt::format("{} as {}", whose, render::kByteFormNames[form]), counted(bytes.size(), "byte")}))
        workspace().host().copy(render::textOf(bytes, static_cast<render::ByteForm>(form)));
    }
  };
  const Compilation& compilation = *workspace().document().listed();
  const std::span<const uint8_t> image = compilation.image()->bytes;
  offer("function", function().name,
        image.subspan(compilation.recordOf(functionId()).entry, compilation.function(functionId()).extent()));
  offer("selection", "The selection", selectedBytes());
}

std::vector<uint8_t> CodeFeature::selectedBytes() const {
  const std::optional<Subject>& selected = workspace().attention().selected();
  const Listing& listing = workspace().document().listing();
  const InstructionRef current = workspace().attention().selectedInstruction();
  const inspect::FunctionReport& report = listing[selected ? selected->function : current.function];
  std::vector<uint8_t> bytes;
  for (const uint32_t index : selected ? Relatives::of(*selected, listing).instructions : std::set{current.index}) {
    const std::span<const uint8_t> own = report.bytesOf(report.instructions[index]);
    bytes.insert(bytes.end(), own.begin(), own.end());
  }
  return bytes;
}

void CodeFeature::editAsAssembly() {
  const std::shared_ptr<const front::CompiledSource> compilation = workspace().document().listed();
  Result<std::string> source =
      render::gasSourceOf(*compilation, workspace().document().syntax(), linesOfTests(compilation->claims()));
  if (!source) return workspace().notices().post({Notice::Is::NoCode, source.error() + "."});
  workspace().open(oneFile(std::move(*source), Language::Gas));
  workspace().notices().post({Notice::Is::TextReplaced, "The listing has replaced the source."});
}

std::string_view CodeFeature::whyEmpty() const {
  return isStale() ? "The code appears once the source has no errors." : "Write a function, or open an example.";
}

void CodeFeature::moveSelection(ptrdiff_t steps) {
  workspace().select(workspace().document().listing().stepFrom(workspace().attention().selectedInstruction(), steps));
}

void CodeFeature::selectWholeFunction() {
  workspace().select({Subject::Is::Block, functionId(), 0, static_cast<uint32_t>(function().instructions.size())});
}

void CodeFeature::openSafepoint(InstructionRef call) {
  workspace().select(call);
  workspace().panels().reveal("safepoint");
}

std::string CodeFeature::selectedText() const {
  const std::optional<Subject>& selected = workspace().attention().selected();
  const Listing& listing = workspace().document().listing();
  if (!selected) return listing[workspace().attention().selectedInstruction()].text;
  return textToCopy(Relatives::of(*selected, listing).instructions, listing[selected->function]);
}

void CodeFeature::describeFunctionChoice(Sheet& sheet) {
  const Listing& listing = workspace().document().listing();
  std::vector<Sheet::Alternative> names;
  for (const FunctionId id : listing.functions()) names.push_back({listing.nameOf(id)});
  if (const auto picked = sheet.choice({"function", "Function"}, names, listing.nameOf(functionId())))
    workspace().select(InstructionRef{idAt<FunctionId>(*picked), 0});
}

void CodeFeature::describeBreakpoint(Sheet& sheet) {
  const InstructionRef selected = workspace().attention().selectedInstruction();
  if (selected.function != functionId()) return;
  const inspect::InstructionReport& instruction = function().instructions[selected.index];
  const std::string label = fmt::format("Breakpoint at {:#x}, {}", instruction.offset, instruction.text);
  if (sheet.toggle({"breakpoint:instruction", label}, workspace().run().breakpoints().isOn(selected)))
    workspace().run().toggleBreakpoint(selected);
}

void CodeFeature::describeInstructions(Sheet& sheet) {
  const InstructionRef selected = workspace().attention().selectedInstruction();
  const auto followed = selected.function == functionId() ? std::optional<size_t>(selected.index) : std::nullopt;
  const auto [first, end] = sheet.page("listing", function().instructions.size(), followed);
  const auto table = sheet.table("The instructions. An offset selects its own.",
                                 {"Offset", "Instruction", "Bytes", "Line", "Notes"}, {.name = "listing"});
  for (auto index = static_cast<uint32_t>(first); index < end; ++index)
    describeInstruction(sheet, {functionId(), index});
}

void CodeFeature::describeInstruction(Sheet& sheet, InstructionRef at) {
  const inspect::InstructionReport& instruction = function().instructions[at.index];
  const std::string name = fmt::format("instruction:{}:{}", function().name, at.index);
  const Subject subject{Subject::Is::Instruction, at.function, at.index};
  sheet.row({selector(sheet, name, fmt::format("{:#x}", instruction.offset), subject),
             asCode(instruction.label + (instruction.label.empty() ? "" : ": ") + instruction.text),
             asCode(hexOf(function().bytesOf(instruction))),
             instruction.line.exists() ? std::to_string(instruction.line.number()) : "", notesOn(sheet, at)},
            {.name = name, .isCurrent = workspace().attention().selectedInstruction() == at});
}

Phrase CodeFeature::notesOn(const Sheet& sheet, InstructionRef at) {
  const Runner& run = workspace().run();
  Phrase notes;
  if (run.session() && run.session()->here() == at) addNote(notes, strong("the run is here"));
  if (run.breakpoints().isOn(at)) addNote(notes, toned(Tone::Bad, "breakpoint"));
  if (run.breakpoints().isStartOfMarkedLine(at)) addNote(notes, toned(Tone::Bad, "its line's breakpoint"));
  addNote(notes, remarkOn(at, workspace().document().listing()));
  if (const std::optional<uint32_t> number = function().instructions[at.index].safepoint) {
    const inspect::SafepointReport& safepoint = function().safepoints[*number];
    const std::string id = fmt::format("safepoint:{}:{}", function().name, *number);
    addNote(notes, action(id, titleOf(safepoint)) + ", " + render::referencesOf(safepoint));
    if (sheet.pressed() == id) openSafepoint(at);
  }
  return notes;
}

void CodeFeature::describeData(Sheet& sheet) {
  const inspect::FunctionReport& report = function();
  const std::vector<render::DataRow> rows = render::dataRowsOf(report, ListingRows::kDataBytesInRow);
  if (rows.empty()) return;
  const auto [first, end] = sheet.page("data", rows.size());
  const auto table = sheet.table("The data behind the code", {"Offset", "Bytes", "Entry", "Notes"}, {.name = "data"});
  for (const render::DataRow& row : std::span(rows).subspan(first, end - first)) {
    Phrase entry;
    if (row.table) {
      const object::JumpTable& jumps = report.contents.jumpTables[*row.table];
      const std::string text = render::textOfEntry(jumps, row.entry, report);
      entry = selector(sheet, fmt::format("entry:{}:{}", report.name, text), text,
                       {Subject::Is::Instruction, functionId(), jumps.entries[row.entry].instruction});
    }
    sheet.row({asCode(fmt::format("{:#x}", report.dataOffset + row.bytes.first)),
               asCode(hexOf(row.bytes.of(report.data))), entry, remarkOn(row, report)});
  }
}

}  // namespace spillway::web
