#include "core/inspect/code/safepoint_report.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/format.h>

#include "core/compile/stages.h"
#include "core/inspect/code/frame_report.h"
#include "core/ir/literal.h"
#include "core/meta/object_layout.h"

namespace spillway {
namespace {

using Is = RecordedValue::Is;

// Listing every dead variable at every safepoint of a huge function would be quadratic.
constexpr size_t kMostVariablesListedIfDead = 256;
constexpr size_t kMostListedInAll = 100'000;

PlaceReport inRegister(Reg reg, Type type = Type::Object) {
  return {.location = std::string(nameOf(reg, sizeOf(type))), .reg = reg};
}

class SafepointReporter {
 public:
  SafepointReporter(const Compilation& compilation, FunctionId id)
      : program_(compilation.program()), compiled_(compilation.stagesOf(id)), table_(compilation.recordOf(id).table) {}

  SafepointReport reportOn(const Safepoint& safepoint) const {
    const uint32_t call = compiled_.instructionAt(safepoint.returnOffset - 1);
    SafepointReport report = {call, compiled_.code.machine.instructionOffsets[call], safepoint.returnOffset,
                              safepoint.kind, safepoint.hasLocals};
    for (const FrameRecord& frame : table_.framesOf(safepoint))
      report.frames.push_back(reportOn(frame, safepoint.hasLocals));
    for (const VirtualObject& object : table_.objectsOf(safepoint)) report.objects.push_back(reportOn(object));
    for (const Reg reg : safepoint.references.registers) report.references.push_back(inRegister(reg));
    for (const uint32_t offset : table_.referenceSlotsOf(safepoint)) report.references.push_back(inSlot(offset));
    nameReferences(report);
    return report;
  }

 private:
  PlaceReport inSlot(uint32_t offset) const {
    return {.location = describeOffset(offset, compiled_.frame), .offset = offset};
  }

  static void nameReferences(SafepointReport& report) {
    std::unordered_map<std::string_view, const PlaceReport*> locals;
    for (const FrameStateReport& frame : report.frames) {
      for (const PlaceReport& local : frame.locals) locals.try_emplace(local.location, &local);
    }
    for (PlaceReport& reference : report.references) {
      if (const auto local = locals.find(reference.location); local != locals.end()) reference = *local->second;
    }
  }

  PlaceReport locate(const RecordedValue& value) const {
    switch (value.is) {
      case Is::Register:
        return inRegister(value.reg, value.type);
      case Is::Slot:
        return inSlot(value.index);
      case Is::Constant:
        return {.location = "const:" + literalText(table_.constants[value.index], value.type)};
      case Is::StackArray:
        return {.location = fmt::format("array:{}", value.index), .offset = value.index};
      case Is::Virtual:
        break;
    }
    return {.location = fmt::format("virtual:{}", value.index)};
  }

  PlaceReport reportOn(const RecordedValue& value, std::string_view name = {}) const {
    PlaceReport report = locate(value);
    report.name = name;
    report.type = program_.nameOf(value.type);
    return report;
  }

  FrameStateReport reportOn(const FrameRecord& frame, bool hasLocals) const {
    const program::Function& function = program_.functions[frame.function];
    FrameStateReport report = {frame.function, std::string(function.name), frame.bci,
                               function.statements[frame.bci].line, frame.rethrows};
    if (frame.catches != Type::None) report.catches = program_.nameOf(frame.catches);
    if (hasLocals) report.locals = localsOf(frame, function);
    for (const RecordedValue& operand : frame.stack().of(table_.values)) report.stack.push_back(reportOn(operand));
    for (const RecordedValue& owner : frame.locks().of(table_.values))
      report.locks.push_back({reportOn(owner), owner.subject, describeOffset(owner.subject, compiled_.frame)});
    return report;
  }

  std::vector<PlaceReport> localsOf(const FrameRecord& frame, const program::Function& function) const {
    const bool listsDead = function.variables.size() <= kMostVariablesListedIfDead &&
                           function.variables.size() * table_.frames.size() <= kMostListedInAll;
    std::vector<PlaceReport> locals;
    for (size_t i = 0; listsDead && i < function.variables.size(); ++i) {
      const program::Variable& variable = function.variables[idAt<VariableId>(i)];
      locals.push_back({std::string(variable.name), program_.nameOf(variable.type), "dead"});
    }
    for (const RecordedValue& local : frame.locals().of(table_.values)) {
      (listsDead ? locals[local.subject] : locals.emplace_back()) =
          reportOn(local, function.variables[local.variable()].name);
    }
    return locals;
  }

  VirtualObjectReport reportOn(const VirtualObject& object) const {
    const bool hasElements = isArray(object.type);
    VirtualObjectReport report = {hasElements
                                      ? fmt::format("{}[{}]", program_.nameOf(elementOf(object.type)), object.length)
                                      : program_.nameOf(object.type)};
    for (const RecordedValue& field : object.fields.of(table_.values)) {
      const std::string name = hasElements ? std::to_string((field.subject - kElementsOffset) / sizeOf(field.type))
                                           : std::string(program_.classOf(object.type).fieldAt(field.subject).name);
      report.fields.push_back(reportOn(field, name));
    }
    return report;
  }

  const program::Program& program_;
  const CompiledFunction& compiled_;
  const SafepointTable& table_;
};

std::string rowOf(std::string_view part, std::string_view name, const PlaceReport& place) {
  return fmt::format("      {:<7}{:<14} {:<8} {}\n", part, name, place.type, place.location);
}

std::string textOf(const FrameStateReport& frame, bool isCaller) {
  std::string text = fmt::format("    {}{}, bci {}, line {}{}{}{}\n", isCaller ? "inlined into " : "", frame.name,
                                 frame.bci, frame.line, frame.rethrows ? ", rethrow" : "",
                                 frame.catches.empty() ? "" : ", catches ", frame.catches);
  for (const PlaceReport& local : frame.locals)
    text += rowOf(&local == frame.locals.data() ? "locals" : "", local.name, local);
  for (size_t i = 0; i < frame.stack.size(); ++i)
    text += rowOf(i == 0 ? "stack" : "", std::to_string(i), frame.stack[i]);
  for (const LockReport& lock : frame.locks)
    text += rowOf(&lock == frame.locks.data() ? "locks" : "", "slot " + lock.address, lock.owner);
  return text;
}

}  // namespace

std::string_view nameOf(SafepointKind kind) {
  static constexpr std::array<std::string_view, 6> kNames = {"call",  "allocation", "collect",
                                                             "guard", "deopt",      "throw"};
  return kNames[static_cast<size_t>(kind)];
}

std::vector<SafepointReport> reportOnSafepoints(const Compilation& compilation, FunctionId function) {
  const SafepointReporter reporter(compilation, function);
  std::vector<SafepointReport> reports;
  for (const Safepoint& safepoint : compilation.recordOf(function).table.safepoints)
    reports.push_back(reporter.reportOn(safepoint));
  return reports;
}

std::string describeReferences(const SafepointReport& safepoint) {
  std::vector<std::string_view> locations;
  for (const PlaceReport& reference : safepoint.references) locations.emplace_back(reference.location);
  return locations.empty() ? "no references" : fmt::format("references {}", fmt::join(locations, ", "));
}

std::string textOf(const SafepointReport& safepoint) {
  std::string text =
      fmt::format("  {:>4x}  {}: {}\n", safepoint.offset, nameOf(safepoint.kind), describeReferences(safepoint));
  for (const FrameStateReport& frame : safepoint.frames) text += textOf(frame, &frame != safepoint.frames.data());
  for (size_t i = 0; i < safepoint.objects.size(); ++i) {
    text += fmt::format("    virtual:{} is a {}\n", i, safepoint.objects[i].type);
    for (const PlaceReport& field : safepoint.objects[i].fields) text += rowOf("", field.name, field);
  }
  return text;
}

}  // namespace spillway
