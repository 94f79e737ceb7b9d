#include "shell/test/snapshot_tables.h"

#include <algorithm>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/safepoints.h"

namespace spillway::shell {
namespace {

std::string placeLine(std::string_view part, std::string_view name, const inspect::PlaceReport& place) {
  return fmt::format("        {} {}: {} {}\n", part, name, place.type.name, render::textOf(place.location));
}

std::string linesOfFrameState(const inspect::FrameStateReport& frame) {
  std::string text =
      fmt::format("      frame {}, bci {}{}{}\n", frame.name, frame.bci, frame.rethrows ? ", rethrow" : "",
                  frame.catches ? ", catches " + frame.catches->name : "");
  for (const inspect::LocalReport& local : frame.locals) text += placeLine("local", local.name, local);
  for (size_t i = 0; i < frame.stack.size(); ++i) text += placeLine("stack", std::to_string(i), frame.stack[i]);
  for (const inspect::LockReport& lock : frame.locks)
    text += placeLine("lock", render::textOf(lock.slot.address), lock.owner);
  return text;
}

std::string linesOfSafepoint(const inspect::SafepointReport& safepoint) {
  std::string text = fmt::format("    safepoint {}\n", render::wordFor(safepoint.kind));
  for (const inspect::Location& reference : safepoint.references)
    text += fmt::format("      reference {}\n", render::textOf(reference));
  for (const inspect::FrameStateReport& frame : safepoint.frames) text += linesOfFrameState(frame);
  for (size_t i = 0; i < safepoint.objects.size(); ++i) {
    text += fmt::format("      virtual:{} {}\n", i, safepoint.objects[i].type.name);
    for (const inspect::FieldReport& field : safepoint.objects[i].fields) text += placeLine("field", field.name, field);
  }
  return text;
}

/// By its label, or else as the listing's jumps have it.
std::string nameOfPlace(const inspect::FunctionReport& function, uint32_t instruction, const std::string& label) {
  return label.empty() ? fmt::format("{:#x}", function.instructions[instruction].offset) : label;
}

// Anything but ASCII could be changed on its way through an editor, and the bytes are there as well.
std::string asciiOf(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

std::string linesOfItem(DataId id, const Compilation& compilation) {
  constexpr size_t kBytesPerLine = 16;
  const object::Item& item = compilation.items()[id];
  const std::vector<uint8_t>& bytes = compilation.program().data[id].bytes;
  std::string text = fmt::format("\n{} {}: size {}, align {}\n", item.isConstant ? "const" : "data", item.name,
                                 item.size, item.alignment);
  for (size_t at = 0; at < bytes.size(); at += kBytesPerLine) {
    const auto row = std::span(bytes).subspan(at, std::min(kBytesPerLine, bytes.size() - at));
    if (std::any_of(row.begin(), row.end(), [](uint8_t byte) { return byte != 0; }))
      text += fmt::format("  +{:<5} {:02x}\n", at, fmt::join(row, " "));
  }
  for (const Relocation& address : item.relocations)
    text += fmt::format("  +{:<5} {} {}{:+}\n", address.offset, address.form.isRelative ? "distance to" : "address",
                        compilation.nameOf(address.target), address.addend);
  return text;
}

}  // namespace

std::vector<std::string> tablesByInstruction(const inspect::FunctionReport& function) {
  std::vector<std::string> lines;
  for (const inspect::InstructionReport& instruction : function.instructions) {
    std::string& own = lines.emplace_back();
    if (instruction.target && !function.instructions[*instruction.target].label.empty())
      own += fmt::format("    to {}\n", function.instructions[*instruction.target].label);
    if (instruction.safepoint) own += linesOfSafepoint(function.safepoints[*instruction.safepoint]);
  }
  for (const inspect::ConstantReport& constant : function.contents.constants)
    lines[constant.instruction] += fmt::format("    constant {}\n", asciiOf(render::textOf(constant, function)));
  for (const object::JumpTable& table : function.contents.jumpTables) {
    for (size_t i = 0; i < table.entries.size(); ++i) {
      const auto& [target, label] = table.entries[i];
      lines[table.jump] += fmt::format("    case {} to {}\n", table.firstKey + static_cast<int64_t>(i),
                                       nameOfPlace(function, target, label));
    }
  }
  return lines;
}

std::string tablesOfProgram(const Compilation& compilation) {
  std::string text;
  const program::Classes& classes = compilation.program().classes;
  for (const ClassId id : classes.ids()) {
    const ClassLayout& layout = compilation.image()->metadata.classes[id];
    text += fmt::format("\nclass {}: size {}\n", classes[id].name, layout.size);
    for (const uint32_t offset : layout.referenceOffsets) text += fmt::format("  +{:<5} reference\n", offset);
  }
  for (const DataId id : compilation.items().ids()) text += linesOfItem(id, compilation);
  return text;
}

}  // namespace spillway::shell
