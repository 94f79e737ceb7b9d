#include "core/render/json.h"

#include <fmt/format.h>

#include "core/decode/fields.h"
#include "core/engines/arrays.h"
#include "core/engines/violations.h"
#include "core/inspect/code/report.h"
#include "core/program/options.h"
#include "core/render/items.h"
#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/safepoints.h"
#include "core/render/slots.h"
#include "core/render/spills.h"
#include "core/render/times.h"

namespace spillway::render {
namespace {

constexpr int kReportVersion = 1;

std::string hexOf(std::span<const uint8_t> bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

void writeOptions(JsonWriter& json, const Options& options) {
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.isNumberIn(options)) {
      json.member(option.name, option.get(options));
    } else {
      json.member(option.name, option.textIn(options));
    }
  }
}

void writeSteps(JsonWriter& json, const Outcome& outcome) {
  if (outcome.steps) {
    json.member("steps", outcome.steps->all);
    json.member("interpreted_steps", outcome.steps->interpreted);
  } else {
    json.member("steps", nullptr);
    json.member("interpreted_steps", nullptr);
  }
  if (outcome.instructions) json.member("instructions", *outcome.instructions);
}

void writeInstruction(JsonWriter& json, const inspect::FunctionReport& function,
                      const inspect::InstructionReport& instruction) {
  json.member("offset", instruction.offset);
  json.member("bytes", hexOf(function.bytesOf(instruction)));
  json.member("text", instruction.text);
  writeLine(json, instruction.line, function.file);
  if (instruction.upstream) writeUpstream(json, *instruction.upstream);
  if (!instruction.label.empty()) json.member("label", instruction.label);
  if (!instruction.note.empty()) json.member("note", textOf(instruction.note));
  const auto fields =
      instruction.isData ? std::vector<decode::Field>() : decode::fieldsOf(function.bytesOf(instruction));
  json.key("fields").objects(fields, [&](const decode::Field& field) {
    json.member("name", nameOf(field.kind));
    json.member("offset", field.offset);
    json.member("size", field.size);
    json.member("meaning", field.meaning);
  });
}

void writeJumpTable(JsonWriter& json, const inspect::FunctionReport& function, const object::JumpTable& table) {
  json.member("offset", function.dataOffset + table.dataOffset);
  json.member("jump", function.instructions[table.jump].offset);
  uint32_t index = 0;
  json.key("entries").objects(table.entries, [&](const object::Label& entry) {
    json.member("target", function.instructions[entry.instruction].offset);
    json.memberOrNull("label", entry.name);
    json.member("text", textOfEntry(table, index++, function));
  });
}

void writeHolders(JsonWriter& json, const inspect::Holders& holders) {
  const bool areGone = holders.tense == inspect::Holders::Tense::Past;
  json.array(std::span(holders.variables).first(areGone ? 0 : holders.variables.size()),
             [&](const inspect::VariableName& variable) { json.value(textOf(variable)); });
}

void writeReason(JsonWriter& json, const inspect::SpillReason& reason, std::string_view file) {
  json.member("cause", wordFor(reason.cause));
  writeLine(json, reason.line, file);
  json.member("reason", textOf(reason));
}

void writeSlot(JsonWriter& json, const inspect::SlotReport& slot, std::string_view file) {
  json.member("offset", slot.offset);
  json.member("size", slot.size);
  json.member("role", nameOf(slot.role));
  json.memberOrNull("kind", kindNameOf(slot));
  json.key("values").array(valuesOf(slot), [&](const std::string& name) { json.value(name); });
  json.member("address", textOf(slot.address));
  json.member("reason", reasonFor(slot));
  if (slot.reason == inspect::SlotReason::Spills) {
    json.key("owners").objects(slot.owners, [&](const inspect::SlotOwner& owner) {
      writeHolders(json.key("values"), owner.holders);
      writeReason(json, *owner.spill, file);
    });
  }
  if (slot.parameters.empty()) return;
  json.key("parameters").objects(slot.parameters, [&](const inspect::CalleesParameter& parameter) {
    json.member("function", parameter.calleeName);
    json.member("name", parameter.name);
    json.member("type", parameter.type.name);
    json.member("by_address", parameter.isByAddress);
    json.member("root", parameter.isRoot);
  });
}

void writeSlots(JsonWriter& json, std::span<const inspect::SlotReport> slots, std::string_view file) {
  json.objects(slots, [&](const inspect::SlotReport& slot) { writeSlot(json, slot, file); });
}

void writeFrame(JsonWriter& json, const inspect::FrameReport& frame, std::string_view file) {
  json.member("allocated", frame.allocated);
  json.member("frame_size", frame.frameSize);
  json.member("total_frame_size", frame.totalFrameSize);
  json.member("outgoing_size", frame.outgoingSize);
  json.member("accesses_caller_frame", frame.accessesCallerFrame);
  json.member("stack_alignment", frame.stackAlignment);
  writeSlots(json.key("incoming"), frame.incoming, file);
  writeSlots(json.key("slots"), frame.slots, file);
}

template <class NamedPlaces>
void writeNamedLocations(JsonWriter& json, const NamedPlaces& places) {
  json.objects(places, [&](const auto& place) {
    json.member("name", place.name);
    json.member("location", textOf(place.location));
  });
}

void writeFrameState(JsonWriter& json, const inspect::FrameStateReport& frame, std::string_view file) {
  json.member("function", frame.name);
  json.member("bci", frame.bci);
  writeLine(json, frame.line, file);
  json.member("rethrow", frame.rethrows);
  if (frame.catches) json.member("catches", frame.catches->name);
  writeNamedLocations(json.key("locals"), frame.locals);
  json.key("stack").array(frame.stack, [&](const inspect::PlaceReport& place) { json.value(textOf(place.location)); });
  json.key("locks").objects(frame.locks, [&](const inspect::LockReport& lock) {
    json.member("owner", textOf(lock.owner.location));
    json.member("slot", lock.slot.offset);
  });
}

void writeSafepoint(JsonWriter& json, const inspect::SafepointReport& safepoint, std::string_view file) {
  json.member("offset", safepoint.offset);
  json.member("return_offset", safepoint.returnOffset);
  json.member("kind", wordFor(safepoint.kind));
  json.key("references").array(safepoint.references, [&](const inspect::Location& each) { json.value(textOf(each)); });
  json.key("frames").objects(safepoint.frames,
                             [&](const inspect::FrameStateReport& frame) { writeFrameState(json, frame, file); });
  json.key("objects").objects(safepoint.objects, [&](const inspect::VirtualObjectReport& object) {
    json.member("class", object.type.name);
    writeNamedLocations(json.key("fields"), object.fields);
  });
}

void writeSignature(JsonWriter& json, const inspect::FunctionReport& function) {
  json.key("parameters").objects(function.signature.parameters, [&](const inspect::ParameterReport& parameter) {
    // A location counts from rsp, even where the code does not.
    const auto* slot = std::get_if<inspect::InFrame>(&parameter.passage.location);
    const bool isFromRsp = slot && !parameter.passage.isByAddress && function.frame.stackAlignment == kStackAlignment &&
                           !function.frame.growsStack;
    json.member("name", parameter.name);
    json.member("location",
                isFromRsp ? textOf(inspect::FrameAddress{Reg::Rsp, slot->offset}) : textOf(parameter.passage));
  });
  json.memberOrNull("result", function.signature.result ? textOf(*function.signature.result) : "");
}

void writeFunction(JsonWriter& json, const inspect::FunctionReport& function) {
  json.member("name", function.name);
  json.member("file", function.file);
  json.member("code", hexOf(function.code));
  json.member("data", hexOf(function.data));
  json.member("data_offset", function.dataOffset);
  function.isAssembly ? json.member("node_size", nullptr) : json.member("node_size", function.nodeSize);
  writeSignature(json, function);
  json.key("instructions").objects(function.instructions, [&](const inspect::InstructionReport& each) {
    writeInstruction(json, function, each);
  });
  if (function.isAssembly) {
    json.member("frame", nullptr);
  } else {
    json.key("frame").object([&] { writeFrame(json, function.frame, function.file); });
  }
  json.key("remarks").objects(function.remarks, [&](const Remark& remark) {
    writeLine(json, remark.line, function.file);
    json.member("pass", remark.pass);
    json.member("text", remark.text);
  });
  json.key("safepoints").objects(function.safepoints, [&](const inspect::SafepointReport& each) {
    writeSafepoint(json, each, function.file);
  });
  json.key("spills").objects(function.spills, [&](const inspect::SpillReport& spill) {
    json.member("offset", function.instructions[spill.instruction].offset);
    json.member("slot", spill.slot.offset);
    writeHolders(json.key("values"), spill.holders);
    writeReason(json, spill.reason, function.file);
  });
  json.key("jump_tables").objects(function.contents.jumpTables, [&](const object::JumpTable& table) {
    writeJumpTable(json, function, table);
  });
}

/// Scripts know four endings. Too much output counts as a trap of its own.
std::string_view statusNameOf(Status status) {
  switch (status) {
    case Status::Returned:
      return "returned";
    case Status::Trapped:
    case Status::OutputLimit:
      return "trapped";
    case Status::TimedOut:
      return "timeout";
    case Status::Interrupted:
      return "interrupted";
    case Status::Skipped:
      return "skipped";
    case Status::Fault:
      break;
  }
  return "fault";
}

std::string_view trapNameOf(const Outcome& outcome) {
  if (outcome.status == Status::OutputLimit) return "output_limit";
  return outcome.status == Status::Trapped ? nameOf(outcome.trap) : "";
}

void writeItems(JsonWriter& json, const Compilation& compilation, std::optional<FunctionId> user) {
  json.objects(inspect::reportOnItems(compilation, user), [&](const inspect::ItemReport& item) {
    const program::Data& data = compilation.program().data[item.id];
    json.member("name", compilation.nameOf(item.id));
    json.member("constant", data.isConstant);
    json.member("address", fmt::format("{:#x}", item.address));
    json.member("size", data.size);
    json.member("alignment", data.alignment);
    json.key("parts").objects(item.parts, [&](const inspect::ItemPart& part) {
      json.member("offset", part.offset);
      json.member("size", part.size);
      json.member("path", part.path);
      json.member("padding", part.is == inspect::ItemPart::Is::Padding);
      json.memberOrNull("value", valueOf(part, compilation));
    });
  });
}

}  // namespace

void writeDiagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics) {
  json.objects(diagnostics, [&](const Diagnostic& diagnostic) {
    writeLine(json, diagnostic.line, diagnostic.file);
    json.member("column", diagnostic.column);
    json.member("severity", nameOf(diagnostic.severity));
    json.member("message", diagnostic.message);
  });
}

void writeReport(JsonWriter& json, const Compilation& compilation, std::span<const Diagnostic> diagnostics,
                 decode::Syntax syntax, std::optional<FunctionId> only, const std::optional<inspect::TimeReport>& times,
                 const std::function<void(FunctionId)>& writeMoreOf) {
  json.object([&] {
    json.member("version", kReportVersion);
    json.key("options").object([&] { writeOptions(json, compilation.options()); });
    writeDiagnostics(json.key("diagnostics"), diagnostics);
    json.key("functions").objects(compilation.functionsToShow(only), [&](FunctionId id) {
      writeFunction(json, inspect::reportOn(compilation, id, syntax));
      if (writeMoreOf) writeMoreOf(id);
    });
    if (compilation.ok() && !compilation.items().empty()) writeItems(json.key("data"), compilation, only);
    if (times) writeTimes(json.key("times"), *times);
  });
}

void writeRun(JsonWriter& json, const Compilation& compilation, const Call& call, Engine engine,
              const Outcome& outcome) {
  json.object([&] { writeOutcome(json, compilation, call, engine, outcome); });
}

void writeOutcome(JsonWriter& json, const Compilation& compilation, const Call& call, Engine engine,
                  const Outcome& outcome) {
  json.member("engine", nameOf(engine));
  json.member("status", statusNameOf(outcome.status));
  json.memberOrNull("value", resultText(compilation, call, outcome).value_or(""));
  json.memberOrNull("trap", trapNameOf(outcome));
  json.member("output", outcome.output);
  json.member("errors", outcome.errors);
  json.key("counters").object([&] {
    for (size_t i = 0; i < kCounterNames.size(); ++i) json.member(kCounterNames[i], outcome.counters[i]);
  });
  writeSteps(json, outcome);
  json.key("violations").objects(outcome.violations, [&](const Violation& violation) {
    const Line line = lineOf(compilation, violation);
    json.member("rule", nameOf(violation.rule));
    writeLine(json, line, compilation.program().files[line.file()]);
    json.member("message", messageFor(compilation, violation));
  });
  json.key("arrays").objects(arraysAfter(compilation, call, outcome), [&](const ArrayAfterCall& array) {
    json.member("parameter", array.parameter);
    json.member("value", textOf(array.contents));
  });
  json.member("message", describe(compilation, call, outcome));
  if (outcome.status != Status::Trapped) return;
  if (const program::Upstream* origin = compilation.program().upstreamOf(lineOf(compilation, outcome)))
    writeUpstream(json, *origin);
}

void writeLine(JsonWriter& json, Line line, std::string_view file) {
  json.member("file", file);
  json.member("line", line.number());
}

void writeUpstream(JsonWriter& json, const program::Upstream& origin) {
  json.key("from").object([&] {
    json.member("file", origin.file);
    json.member("line", origin.line);
  });
}

}  // namespace spillway::render
