#include "web/encoding/encoding_feature.h"

#include <utility>

#include <fmt/format.h>

#include "core/base/sources.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/render/gas.h"
#include "core/render/listing.h"
#include "web/document/words.h"
#include "web/encoding/field_words.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

void describeField(Sheet& sheet, const decode::Field& field, std::span<const uint8_t> instruction) {
  const std::string name = fmt::format("field:{}", nameOf(field.kind));
  const auto row =
      sheet.row({titleOf(field.kind), asCode(hexOf(instruction.subspan(field.offset, field.size)))}, {.name = name});
  const auto meanings = sheet.group();
  sheet.text(field.meaning);
  if (field.groups.empty()) return;
  const auto list = sheet.list();
  for (const decode::BitGroup& group : field.groups)
    sheet.text(group.name + " " + asCode(group.bits) + ": " + group.meaning);
}

void describeExplained(Sheet& sheet, const EncodingFeature::Explained& explained) {
  sheet.text(asCode(explained.text) + ": " + explained.remark);
  if (explained.bytes.empty()) return;
  if (const auto table = sheet.table("Its fields", {"Field", "Bytes", "Meaning"})) {
    for (const decode::Field& field : decode::fieldsOf(explained.bytes)) describeField(sheet, field, explained.bytes);
  }
  for (const Help& help : explained.help) sheet.text(strong(help.heading) + ". " + help.text);
}

}  // namespace

void EncodingFeature::describe(Sheet& sheet) {
  {
    const auto controls = sheet.line();
    std::string typed = hex_;
    const Command field{"bytes", std::string(kInvitation), "Bare, or as objdump, gdb and their like print them"};
    if (sheet.field(field, typed).isEdited)
      setHex(typed.find_first_of("\r\n\t") == std::string::npos ? typed : condensed(typed));
    describeCommands(sheet);
  }
  if (const PastedCode* code = pasted()) describePasted(sheet, *code);
  if (const std::optional<Explained> instruction = explained()) return describeExplained(sheet, *instruction);
  if (!pasted()) sheet.text(kWhyEmpty);
}

void EncodingFeature::describeCommands(Sheet& sheet) {
  if (!hex_.empty() && sheet.button({"bytes:clear", "Back to the selected instruction"})) setHex("");
  const Command open{"bytes:open", "Open as assembly", "Make these bytes a source, to edit and to step"};
  if (pasted() != nullptr && !pasted()->instructions.empty() && sheet.button(open)) openPasted();
}

void EncodingFeature::openPasted() {
  std::string source = render::gasSourceOf(decode::readHex(hex_), workspace().document().syntax());
  workspace().open(oneFile(std::move(source), Language::Gas));
  workspace().notices().post({Notice::Is::TextReplaced, "The pasted bytes have replaced the source."});
}

void EncodingFeature::describePasted(Sheet& sheet, const PastedCode& code) {
  sheet.text(code.problem, {.name = "bytes:problem", .tone = Tone::Warning});
  if (code.instructions.size() < 2) return;
  const auto [first, end] = sheet.page("pasted", code.instructions.size());
  const auto list = sheet.list();
  for (size_t index = first; index < end; ++index) {
    const PastedCode::Instruction& instruction = code.instructions[index];
    const std::string id = fmt::format("pasted:{}", index);
    sheet.text(action(id, instruction.addressText() + instruction.text), {.isCurrent = index == chosen_});
    if (sheet.pressed() == id) choose(index);
  }
}

std::optional<EncodingFeature::Explained> EncodingFeature::explained() {
  const PastedCode* code = pasted();
  if (code && !code->instructions.empty()) return explainPasted(*code);
  if (!code && hasFunction()) return explainSelected();
  return std::nullopt;
}

EncodingFeature::Explained EncodingFeature::explainSelected() const {
  const Document& document = workspace().document();
  const InstructionRef at = workspace().attention().explainedInstruction();
  const inspect::InstructionReport& instruction = document.listing()[at];
  const std::span<const uint8_t> bytes = document.listing()[at.function].bytesOf(instruction);
  if (instruction.isData) return {instruction.text, {}, counted(bytes.size(), "byte") + " of data, and no instruction"};
  if (document.listing()[at.function].isAssembly)
    return {instruction.text, bytes, counted(bytes.size(), "byte"), allHelpOnForeign(instruction.text, bytes)};
  const std::string note = instruction.note.empty() ? "" : render::textOf(instruction.note) + " · ";
  return {instruction.text, bytes, note + counted(bytes.size(), "byte"),
          allHelpOn(instruction.text, bytes, document.listed()->options())};
}

EncodingFeature::Explained EncodingFeature::explainPasted(const PastedCode& code) const {
  const auto& [bytes, text, address] = code.instructions[chosen_];
  std::string remark =
      fmt::format("pasted, {} of {} · {}", chosen_ + 1, code.instructions.size(), counted(bytes.size(), "byte"));
  if (address) remark += fmt::format(" at {:#x}", *address);
  return {text, bytes, std::move(remark), allHelpOnForeign(text, bytes)};
}

void EncodingFeature::setHex(std::string hex) {
  if (hex == hex_) return;
  hex_ = std::move(hex);
  pasted_.reset();
  chosen_ = 0;
}

const PastedCode* EncodingFeature::pasted() {
  if (trimmed(hex_).empty()) return nullptr;
  const decode::Syntax syntax = workspace().document().syntax();
  if (std::exchange(pastedSyntax_, syntax) != syntax || !pasted_) pasted_ = PastedCode::of(hex_, syntax);
  return &*pasted_;
}

void EncodingFeature::writeKeys(ViewKeys& keys) const {
  if (!hex_.empty()) keys.emplace_back("bytes", hex_);
}

void EncodingFeature::readKeys(const Link& link) { setHex(printable(link["bytes"])); }

}  // namespace spillway::web
