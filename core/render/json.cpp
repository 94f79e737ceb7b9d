#include "core/render/json.h"

#include <fmt/format.h>

#include "core/decode/fields.h"
#include "core/inspect/code/report.h"
#include "core/program/options.h"

namespace spillway {
namespace {

constexpr int kReportVersion = 1;

std::string hexOf(std::span<const uint8_t> bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

void writeOptions(JsonWriter& json, const Options& options) {
  for (const program::OptionInfo& option : program::optionTable()) {
    if (option.get(options) < option.words.size()) {
      json.member(option.name, option.textIn(options));
    } else {
      json.member(option.name, option.get(options));
    }
  }
}

void writeInstruction(JsonWriter& json, const FunctionReport& function, const InstructionReport& instruction) {
  json.member("offset", instruction.offset);
  json.member("bytes", hexOf(function.bytesOf(instruction)));
  json.member("text", instruction.text);
  json.member("line", instruction.line);
  if (!instruction.label.empty()) json.member("label", instruction.label);
  if (!instruction.note.empty()) json.member("note", instruction.note);
  json.key("fields").objects(decode::fieldsOf(function.bytesOf(instruction)), [&](const decode::Field& field) {
    json.member("name", nameOf(field.kind));
    json.member("offset", field.offset);
    json.member("size", field.size);
    json.member("meaning", field.meaning);
  });
}

void writeSlots(JsonWriter& json, std::span<const SlotReport> slots) {
  json.objects(slots, [&](const SlotReport& slot) {
    json.member("offset", slot.offset);
    json.member("size", slot.size);
    json.member("role", nameOf(slot.role));
    json.memberOrNull("kind", slot.kind);
    json.key("values").array(slot.values, [&](const std::string& name) { json.value(name); });
    json.member("address", slot.address);
    json.member("reason", slot.reason);
  });
}

void writeFrame(JsonWriter& json, const FrameReport& frame) {
  json.member("allocated", frame.allocated);
  json.member("frame_size", frame.frameSize);
  json.member("total_frame_size", frame.totalFrameSize);
  json.member("outgoing_size", frame.outgoingSize);
  json.member("accesses_caller_frame", frame.accessesCallerFrame);
  json.member("stack_alignment", frame.stackAlignment);
  writeSlots(json.key("incoming"), frame.incoming);
  writeSlots(json.key("slots"), frame.slots);
}

void writeLocations(JsonWriter& json, std::span<const PlaceReport> places) {
  json.array(places, [&](const PlaceReport& place) { json.value(place.location); });
}

void writeNamedLocations(JsonWriter& json, std::span<const PlaceReport> places) {
  json.objects(places, [&](const PlaceReport& place) {
    json.member("name", place.name);
    json.member("location", place.location);
  });
}

void writeFrameState(JsonWriter& json, const FrameStateReport& frame) {
  json.member("function", frame.name);
  json.member("bci", frame.bci);
  json.member("line", frame.line);
  json.member("rethrow", frame.rethrows);
  if (!frame.catches.empty()) json.member("catches", frame.catches);
  writeNamedLocations(json.key("locals"), frame.locals);
  writeLocations(json.key("stack"), frame.stack);
  json.key("locks").objects(frame.locks, [&](const LockReport& lock) {
    json.member("owner", lock.owner.location);
    json.member("slot", lock.slot);
  });
}

void writeSafepoint(JsonWriter& json, const SafepointReport& safepoint) {
  json.member("offset", safepoint.offset);
  json.member("return_offset", safepoint.returnOffset);
  json.member("kind", nameOf(safepoint.kind));
  writeLocations(json.key("references"), safepoint.references);
  json.key("frames").objects(safepoint.frames, [&](const FrameStateReport& frame) { writeFrameState(json, frame); });
  json.key("objects").objects(safepoint.objects, [&](const VirtualObjectReport& object) {
    json.member("class", object.type);
    writeNamedLocations(json.key("fields"), object.fields);
  });
}

void writeFunction(JsonWriter& json, const FunctionReport& function) {
  json.member("name", function.name);
  json.member("code", hexOf(function.code));
  json.member("data", hexOf(function.data));
  json.member("data_offset", function.dataOffset);
  json.member("node_size", function.nodeSize);
  json.key("parameters").objects(function.parameters, [&](const ParameterReport& parameter) {
    json.member("name", parameter.name);
    json.member("location", parameter.offset ? fmt::format("rsp+{}", *parameter.offset) : parameter.location);
  });
  json.memberOrNull("result", function.result);
  json.key("instructions").objects(function.instructions, [&](const InstructionReport& each) {
    writeInstruction(json, function, each);
  });
  json.key("frame").object([&] { writeFrame(json, function.frame); });
  json.key("remarks").objects(function.remarks, [&](const Remark& remark) {
    json.member("line", remark.line);
    json.member("pass", remark.pass);
    json.member("text", remark.text);
  });
  json.key("safepoints").objects(function.safepoints, [&](const SafepointReport& each) { writeSafepoint(json, each); });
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

}  // namespace

void writeDiagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics) {
  json.objects(diagnostics, [&](const Diagnostic& diagnostic) {
    json.member("line", diagnostic.line);
    json.member("column", diagnostic.column);
    json.member("severity", nameOf(diagnostic.severity));
    json.member("message", diagnostic.message);
  });
}

void writeReport(JsonWriter& json, const Compilation& compilation, decode::Syntax syntax,
                 std::optional<FunctionId> only) {
  json.object([&] {
    json.member("version", kReportVersion);
    json.key("options").object([&] { writeOptions(json, compilation.options()); });
    writeDiagnostics(json.key("diagnostics"), compilation.diagnostics());
    json.key("functions").objects(compilation.functionsToShow(only), [&](FunctionId id) {
      writeFunction(json, reportOn(compilation, id, syntax));
    });
  });
}

void writeRun(JsonWriter& json, const Compilation& compilation, const Call& call, Engine engine,
              const Outcome& outcome) {
  json.object([&] {
    json.member("engine", nameOf(engine));
    json.member("status", statusNameOf(outcome.status));
    json.memberOrNull("value", resultText(compilation, call, outcome).value_or(""));
    json.memberOrNull("trap", trapNameOf(outcome));
    json.member("output", outcome.output);
    json.key("counters").object([&] {
      for (size_t i = 0; i < kCounterNames.size(); ++i) json.member(kCounterNames[i], outcome.counters[i]);
    });
    json.member("message", describe(compilation, call, outcome));
  });
}

}  // namespace spillway
