#include "core/inspect/run/state_tables.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/render/places.h"

namespace spillway::inspect {
namespace {

using Is = RecordedValue::Is;

StateRow rowOf(std::string_view part, std::string name, const PlaceReport& place) {
  return {std::string(part), std::move(name), place.type.name, render::textOf(place.location)};
}

StateTable tableOf(const FrameStateReport& frame, bool isCaller) {
  StateTable table = {frame.name, fmt::format("bci {}, line {}", frame.bci, frame.line), frame.line};
  if (isCaller) table.remark += ", at an inlined call";
  if (frame.rethrows) table.remark += ", rethrow";
  if (frame.catches) table.remark += ", catches " + frame.catches->name;
  for (const LocalReport& local : frame.locals) {
    std::holds_alternative<Dead>(local.location) ? table.dead.push_back(local.name)
                                                 : table.rows.push_back(rowOf("local", local.name, local));
  }
  for (size_t i = 0; i < frame.stack.size(); ++i)
    table.rows.push_back(rowOf("stack", std::to_string(i), frame.stack[i]));
  for (const LockReport& lock : frame.locks)
    table.rows.push_back(rowOf("lock", render::textOf(lock.slot.address), lock.owner));
  return table;
}

StateTable tableOf(const VirtualObjectReport& object, size_t number) {
  StateTable table = {fmt::format("virtual:{}", number), object.type.name + ", never allocated"};
  for (const FieldReport& field : object.fields) table.rows.push_back(rowOf("field", field.name, field));
  return table;
}

/// Fills in the values of a safepoint's tables, from the very records that the runtime reads.
class Filler {
 public:
  Filler(const Debugger& debugger, FunctionId function, uint32_t returnOffset, std::vector<StateTable>& tables)
      : debugger_(debugger),
        now_(debugger.timeline().now()),
        code_(debugger.compilation().recordOf(function)),
        safepoint_(*std::find_if(code_.table.safepoints.begin(), code_.table.safepoints.end(),
                                 [&](const Safepoint& each) { return each.returnOffset == returnOffset; })),
        tables_(tables) {}

  void readMachine() {
    const std::span<const FrameRecord> frames = code_.table.framesOf(safepoint_);
    for (size_t i = 0; i < frames.size(); ++i) {
      forEachRow(frames[i], tables_[i],
                 [&](const RecordedValue& value, StateRow& row) { row.value = textInMachine(value); });
    }
    for (size_t i = 0; i < objects().size(); ++i) {
      for (uint32_t k = 0; k < objects()[i].fields.count; ++k)
        tableOfObject(i).rows[k].value = textInMachine(fieldOf(i, k));
    }
  }

  void readInterpreter() {
    const std::span<const FrameRecord> frames = code_.table.framesOf(safepoint_);
    for (size_t i = 0; i < frames.size(); ++i) {
      const FrameState frame = debugger_.frameAt(debugger_.frameCount() - 1 - i);
      size_t locks = 0;
      size_t operands = 0;
      forEachRow(frames[i], tables_[i], [&](const RecordedValue& recorded, StateRow& row) {
        const InterpretedValue* value = row.part == "local"  ? findLocal(frame, recorded.variable())
                                        : row.part == "lock" ? findNth(frame, true, locks++)
                                                             : findNth(frame, false, operands++);
        if (value == nullptr) return;
        row.value = debugger_.textOf(*value);
        noteObject(recorded, value->bits[0]);
      });
    }
    // Reading one object may find the address of another.
    for (size_t i = 0; i < rebuilt_.size(); ++i) readRebuilt(rebuilt_[i].first, rebuilt_[i].second);
  }

 private:
  std::span<const VirtualObject> objects() const { return code_.table.objectsOf(safepoint_); }
  StateTable& tableOfObject(size_t number) { return tables_[safepoint_.frames.count + number]; }
  const RecordedValue& fieldOf(size_t object, uint32_t field) const {
    return code_.table.values[objects()[object].fields.first + field];
  }

  // The rows have the locals in the order of the source, and then the stack and the locks as they are recorded.
  template <class Visit>
  void forEachRow(const FrameRecord& frame, StateTable& table, Visit visit) const {
    const program::Function& function = debugger_.compilation().program().functions[frame.function];
    const std::span<const RecordedValue> rest = frame.values.of(code_.table.values).subspan(frame.localCount);
    const std::span<StateRow> localRows = std::span(table.rows).first(table.rows.size() - rest.size());
    std::map<std::string_view, StateRow*> rowNamed;
    for (StateRow& row : localRows) rowNamed[row.name] = &row;
    for (const RecordedValue& local : frame.locals().of(code_.table.values)) {
      const auto row = rowNamed.find(function.variables[local.variable()].name);
      if (row != rowNamed.end()) visit(local, *row->second);
    }
    for (size_t i = 0; i < rest.size(); ++i) visit(rest[i], table.rows[localRows.size() + i]);
  }

  std::string textInMachine(const RecordedValue& value) const {
    WideBits bits{};
    switch (value.is) {
      case Is::Register:
        bits = cutTo(value.type, now_.registers().whole(value.reg));
        break;
      case Is::Slot:
        now_.memory().read(now_.registers()[Reg::Rsp] + value.index, bytesOf(bits, value.type));
        break;
      case Is::Constant:
        bits[0] = code_.table.constants[value.index];
        break;
      case Is::StackArray:
        return "in the frame";
      case Is::Virtual:
        return "no object yet";
    }
    return debugger_.reader().textOf(bits, value.type);
  }

  static const InterpretedValue* findLocal(const FrameState& frame, VariableId variable) {
    for (const InterpretedValue& value : frame.values) {
      if (value.owner && value.owner->variable == variable) return &value;
    }
    return nullptr;
  }

  static const InterpretedValue* findNth(const FrameState& frame, bool isLock, size_t number) {
    for (const InterpretedValue& value : frame.values) {
      if (!value.owner && (value.part == FramePart::Lock) == isLock && number-- == 0) return &value;
    }
    return nullptr;
  }

  void noteObject(const RecordedValue& value, uint64_t address) {
    const std::pair<uint32_t, uint64_t> object = {value.index, address};
    if (value.is == Is::Virtual && std::find(rebuilt_.begin(), rebuilt_.end(), object) == rebuilt_.end())
      rebuilt_.push_back(object);
  }

  void readRebuilt(uint32_t number, uint64_t address) {
    StateTable& table = tableOfObject(number);
    table.remark = "rebuilt as " + debugger_.reader().textOf({address}, Type::Object);
    for (uint32_t i = 0; i < objects()[number].fields.count; ++i) {
      const RecordedValue& field = fieldOf(number, i);
      const uint64_t bits = now_.memory().bits(address + field.subject, sizeOf(field.type));
      table.rows[i].value = debugger_.reader().textOf({bits}, field.type);
      noteObject(field, bits);
    }
  }

  const Debugger& debugger_;
  const stepper::Machine& now_;
  const CodeRecord& code_;
  const Safepoint& safepoint_;
  std::vector<StateTable>& tables_;
  std::vector<std::pair<uint32_t, uint64_t>> rebuilt_;  // each virtual object's number, and its address
};

}  // namespace

StateTables tablesOf(const SafepointReport& safepoint) {
  StateTables state;
  for (const FrameStateReport& frame : safepoint.frames) state.tables.push_back(tableOf(frame, !state.tables.empty()));
  for (size_t i = 0; i < safepoint.objects.size(); ++i) state.tables.push_back(tableOf(safepoint.objects[i], i));
  return state;
}

StateTables tablesOf(const SafepointReport& safepoint, FunctionId function, const Debugger& debugger) {
  StateTables state = tablesOf(safepoint);
  Filler filler(debugger, function, safepoint.returnOffset, state.tables);
  const std::optional<Place> here = debugger.here();
  const std::optional<SafepointRef> left = justDeoptimised(debugger);
  if (here && !here->isInterpreted && here->function == function && here->index == safepoint.instruction) {
    state.source = StateSource::Machine;
    filler.readMachine();
  } else if (left && left->function == function && left->instruction == safepoint.instruction) {
    state.source = StateSource::Interpreter;
    filler.readInterpreter();
  }
  return state;
}

}  // namespace spillway::inspect
