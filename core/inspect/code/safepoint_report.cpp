#include "core/inspect/code/safepoint_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/meta/object_layout.h"

namespace spillway::inspect {
namespace {

// Listing every dead variable at every safepoint of a huge function would be quadratic.
constexpr size_t kMostVariablesListedIfDead = 256;
constexpr size_t kMostListedInAll = 100'000;

class SafepointReporter {
 public:
  SafepointReporter(const Compilation& compilation, FunctionId id)
      : program_(compilation.program()), code_(compilation.function(id)), table_(compilation.recordOf(id).table) {}

  SafepointReport reportOn(const Safepoint& safepoint) const {
    const uint32_t call = code_.instructionAt(safepoint.returnOffset - 1);
    SafepointReport report = {call, code_.instructionOffsets[call], safepoint.returnOffset, safepoint.kind,
                              hasAnyLocals(safepoint)};
    for (const Reg reg : safepoint.references.registers)
      report.references.emplace_back(InRegister{reg, sizeOf(Type::Object)});
    for (const uint32_t offset : table_.referenceSlotsOf(safepoint)) report.references.emplace_back(slotAt(offset));
    for (const FrameRecord& frame : table_.framesOf(safepoint))
      report.frames.push_back(reportOn(frame, report.hasLocals));
    for (const VirtualObject& object : table_.objectsOf(safepoint)) report.objects.push_back(reportOn(object));
    return report;
  }

 private:
  // The caller of an inlined throw may catch it, and then has its variables though the innermost frame has none.
  bool hasAnyLocals(const Safepoint& safepoint) const {
    const std::span<const FrameRecord> frames = table_.framesOf(safepoint);
    const auto hasSome = [](const FrameRecord& frame) { return frame.locals().count > 0; };
    return safepoint.hasLocals || std::any_of(frames.begin(), frames.end(), hasSome);
  }

  NamedType named(Type type) const { return {type, program_.nameOf(type)}; }

  InFrame slotAt(uint32_t offset) const {
    return {static_cast<int32_t>(offset), addressFromRspIn(code_.frame, offset)};
  }

  Location locate(const RecordedValue& value) const {
    switch (value.is) {
      case RecordedValue::Is::Register:
        return InRegister{value.reg, sizeOf(value.type)};
      case RecordedValue::Is::Slot:
        return slotAt(value.index);
      case RecordedValue::Is::Constant:
        return AsConstant{table_.constants[value.index], value.type};
      case RecordedValue::Is::StackArray:
        return InArray{static_cast<int32_t>(value.index)};
      case RecordedValue::Is::Virtual:
        break;
    }
    return AsVirtual{value.index};
  }

  PlaceReport reportOn(const RecordedValue& value) const { return {named(value.type), locate(value)}; }

  FrameStateReport reportOn(const FrameRecord& frame, bool hasLocals) const {
    const program::Function& function = program_.functions[frame.function];
    FrameStateReport report = {frame.function, std::string(function.name), frame.bci,
                               program_.lineOf(function.statements[frame.bci].position), frame.rethrows};
    if (frame.catches != Type::None) report.catches = named(frame.catches);
    if (hasLocals) report.locals = localsOf(frame, function);
    for (const RecordedValue& operand : frame.stack().of(table_.values)) report.stack.push_back(reportOn(operand));
    for (const RecordedValue& owner : frame.locks().of(table_.values))
      report.locks.push_back({reportOn(owner), slotAt(owner.subject)});
    return report;
  }

  std::vector<LocalReport> localsOf(const FrameRecord& frame, const program::Function& function) const {
    const bool listsDead = function.variables.size() <= kMostVariablesListedIfDead &&
                           function.variables.size() * table_.frames.size() <= kMostListedInAll;
    const auto localOf = [&](VariableId id, PlaceReport place) {
      return LocalReport{std::move(place), id, std::string(function.variables[id].name)};
    };
    std::vector<LocalReport> locals;
    for (const VariableId id : IdRange<VariableId>(listsDead ? function.variables.size() : 0))
      locals.push_back(localOf(id, {named(function.variables[id].type), Dead()}));
    for (const RecordedValue& local : frame.locals().of(table_.values))
      (listsDead ? locals[local.subject] : locals.emplace_back()) = localOf(local.variable(), reportOn(local));
    return locals;
  }

  VirtualObjectReport reportOn(const VirtualObject& object) const {
    const bool hasElements = isArray(object.type);
    VirtualObjectReport report = {named(object.type)};
    if (hasElements) report.type.name = fmt::format("{}[{}]", program_.nameOf(elementOf(object.type)), object.length);
    for (const RecordedValue& field : object.fields.of(table_.values)) {
      const std::string name = hasElements ? std::to_string((field.subject - kElementsOffset) / sizeOf(field.type))
                                           : std::string(program_.classOf(object.type).fieldAt(field.subject).name);
      report.fields.push_back({reportOn(field), field.subject, name});
    }
    return report;
  }

  const program::Program& program_;
  const object::Function& code_;
  const SafepointTable& table_;
};

}  // namespace

std::vector<SafepointReport> reportOnSafepoints(const Compilation& compilation, FunctionId function) {
  const SafepointReporter reporter(compilation, function);
  std::vector<SafepointReport> reports;
  for (const Safepoint& safepoint : compilation.recordOf(function).table.safepoints)
    reports.push_back(reporter.reportOn(safepoint));
  return reports;
}

}  // namespace spillway::inspect
