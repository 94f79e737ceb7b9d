#include "core/render/state_tables.h"

#include <variant>

#include <fmt/format.h>

#include "core/render/places.h"
#include "core/render/values.h"

namespace spillway::render {
namespace {

using inspect::SafepointValues;

class StateTabulator {
 public:
  /// Both or neither.
  StateTabulator(const SafepointValues* values, const inspect::RunState* state) : values_(values), state_(state) {}

  std::vector<StateTable> tabulate(const inspect::SafepointReport& safepoint) const {
    std::vector<StateTable> tables;
    for (size_t i = 0; i < safepoint.frames.size(); ++i) tables.push_back(tableOf(safepoint.frames[i], i));
    for (size_t i = 0; i < safepoint.objects.size(); ++i) tables.push_back(tableOf(safepoint.objects[i], i));
    return tables;
  }

 private:
  StateTable tableOf(const inspect::FrameStateReport& frame, size_t number) const {
    StateTable table = {frame.name, fmt::format("bci {}, line {}", frame.bci, frame.line.number()), frame.line};
    if (number > 0) table.remark += ", at an inlined call";
    if (frame.rethrows) table.remark += ", rethrow";
    if (frame.catches) table.remark += ", catches " + frame.catches->name;

    const SafepointValues::OfFrame none;
    const SafepointValues::OfFrame& own = values_ != nullptr ? values_->frames[number] : none;
    for (size_t i = 0; i < frame.locals.size(); ++i) {
      const inspect::LocalReport& local = frame.locals[i];
      if (std::holds_alternative<inspect::Dead>(local.location)) {
        table.dead.push_back(local.name);
      } else {
        table.rows.push_back(rowOf("local", local.name, local, own.locals, i));
      }
    }
    for (size_t i = 0; i < frame.stack.size(); ++i)
      table.rows.push_back(rowOf("stack", std::to_string(i), frame.stack[i], own.stack, i));
    for (size_t i = 0; i < frame.locks.size(); ++i)
      table.rows.push_back(rowOf("lock", textOf(frame.locks[i].slot.address), frame.locks[i].owner, own.locks, i));
    return table;
  }

  StateTable tableOf(const inspect::VirtualObjectReport& object, size_t number) const {
    StateTable table = {fmt::format("virtual:{}", number), object.type.name + ", never allocated"};
    const SafepointValues::OfObject none;
    const SafepointValues::OfObject& own = values_ != nullptr ? values_->objects[number] : none;
    if (own.rebuiltAt) table.remark = "rebuilt as " + textOf(*state_, inspect::Value{Type::Object, {*own.rebuiltAt}});
    for (size_t i = 0; i < object.fields.size(); ++i)
      table.rows.push_back(rowOf("field", object.fields[i].name, object.fields[i], own.fields, i));
    return table;
  }

  StateRow rowOf(std::string part, std::string name, const inspect::PlaceReport& place,
                 const SafepointValues::List& values, size_t index) const {
    StateRow row = {std::move(part), std::move(name), place.type.name, textOf(place.location)};
    if (values_ == nullptr) return row;
    if (values[index]) {
      row.value = textOf(*state_, *values[index]);
    } else if (values_->source == SafepointValues::Source::Machine) {
      row.value = std::holds_alternative<inspect::InArray>(place.location) ? "in the frame" : "no object yet";
    }
    return row;
  }

  const SafepointValues* values_;
  const inspect::RunState* state_;
};

}  // namespace

std::vector<StateTable> tablesOf(const inspect::SafepointReport& safepoint) {
  return StateTabulator(nullptr, nullptr).tabulate(safepoint);
}

std::vector<StateTable> tablesOf(const inspect::SafepointReport& safepoint, const SafepointValues& values,
                                 const inspect::RunState& state) {
  return StateTabulator(&values, &state).tabulate(safepoint);
}

}  // namespace spillway::render
