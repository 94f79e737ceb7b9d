#include "core/inspect/run/debugger.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/compile/stages.h"
#include "core/inspect/code/frame_report.h"
#include "core/inspect/run/runtime_events.h"
#include "core/inspect/run/whereabouts.h"

namespace spillway::inspect {
namespace {

// In a deep recursion that never touches a register, its owner is too far out to be of interest.
constexpr size_t kFurthestCaller = 64;

/// The slot in which a function saves a register, if it does.
std::optional<lir::SlotId> slotSaving(Reg reg, const CompiledFunction& compiled) {
  for (const auto* slots : {&compiled.frame.pushed, &compiled.frame.savedVectors}) {
    for (const lir::SlotId slot : *slots) {
      if (compiled.stages->lir.slots[slot].saved == reg) return slot;
    }
  }
  return std::nullopt;
}

/// Padding may have any size, and is shown in the largest cells that tile it.
Type cellTypeOf(const SlotReport& slot) {
  const std::optional<Kind> kind = slot.kind;
  if (kind) return laneTypeOf(static_cast<Type>(*kind));
  return static_cast<Type>(std::min(std::countr_zero(slot.size), static_cast<int>(Type::I64)));
}

Place placeOf(const interp::Interpreter::Position& position, const program::Program& program) {
  return {position.function, position.statement,
          program.lineOf(program.functions[position.function].statements[position.statement].position), true};
}

}  // namespace

struct Debugger::FunctionFacts {
  FrameReport layout;
  Whereabouts whereabouts;
};

Debugger::Debugger(std::shared_ptr<const Compilation> compilation, Call call)
    : compilation_(std::move(compilation)),
      call_(std::move(call)),
      timeline_(compilation_->image(), launchOf(*compilation_, call_)) {}

Debugger::~Debugger() = default;

const Debugger::FunctionFacts& Debugger::factsOf(FunctionId function) const {
  std::unique_ptr<FunctionFacts>& facts = facts_[function];
  if (!facts) {
    const CompiledFunction& compiled = compilation_->stagesOf(function);
    facts =
        std::make_unique<FunctionFacts>(FunctionFacts{reportOnFrame(*compilation_, function), Whereabouts(compiled)});
  }
  return *facts;
}

const FrameReport& Debugger::layoutOf(FunctionId function) const { return factsOf(function).layout; }

void Debugger::setBreakpoints(std::vector<uint64_t> addresses, std::set<uint32_t> lines) {
  if (lines.empty()) return timeline_.setBreakpoints(std::move(addresses));
  timeline_.setBreakpoints(std::move(addresses), [lines = std::move(lines),
                                                  &program = compilation_->program()](const stepper::Machine& machine) {
    const interp::Interpreter& interpreter = *machine.vm().interpreter();
    const interp::Interpreter::Position position = interpreter.positionAt(interpreter.depth() - 1);
    // The interpreter repeats the statement at which compiled code gave up, and that is not a second visit.
    const Op op = program.functions[position.function].statements[position.statement].op;
    const bool mayBeRepeated = machine.lastWritten().contains(Reg::Rsp) && (op == Op::Guard || op == Op::Deopt);
    return !position.hasStarted && !mayBeRepeated && lines.contains(inspect::placeOf(position, program).line);
  });
}

void Debugger::stepOut(stepper::Direction direction) {
  const std::optional<uint32_t> frame = chain().empty() ? std::nullopt : chain().back().interpreted;
  if (!frame || now().vm().interpreter()->positionAt(*frame).hasCompiledCaller) return timeline_.stepOut(direction);
  timeline_.runUntil(
      [frame](const stepper::Machine& machine) {
        return !machine.vm().interpreter() || machine.vm().interpreter()->depth() <= *frame;
      },
      direction);
}

void Debugger::seekCount(Counter counter, stepper::Direction direction) {
  timeline_.runUntil([counter, count = countOf(counter, now())](
                         const stepper::Machine& machine) { return countOf(counter, machine) != count; },
                     direction);
}

const std::vector<Activation>& Debugger::chain() const {
  if (std::exchange(stepOfChain_, now().steps()) != now().steps()) {
    const bool isInCode = now().vm().isInterpreting() || placeAt(*compilation_, now().registers().rip);
    chain_ = isInCode ? callChainOf(now()) : std::vector<Activation>();
  }
  return chain_;
}

std::optional<Place> Debugger::here() const {
  if (chain().empty()) return std::nullopt;
  return placeOf(frameCount() - 1);
}

Place Debugger::placeOf(size_t depth) const {
  const auto [call, frame] = chain()[depth];
  if (frame) return inspect::placeOf(now().vm().interpreter()->positionAt(*frame), compilation_->program());
  return *placeAt(*compilation_,
                  call + 1 == now().calls().size() ? now().registers().rip : now().calls()[call + 1].site);
}

std::vector<Holding> Debugger::holdingsAt(size_t depth) const {
  const Place place = placeOf(depth);
  if (place.isInterpreted) return {};
  const Whereabouts& whereabouts = factsOf(place.function).whereabouts;
  return depth + 1 == frameCount() ? whereabouts.before(place.index) : whereabouts.during(place.index);
}

std::optional<Owner> Debugger::ownerOf(VariableId id, size_t depth) const {
  if (id == kNo<VariableId>) return std::nullopt;
  const FunctionId function = placeOf(depth).function;
  const ssa::Variable& variable = compilation_->stagesOf(function).stages->optimised.variables[id];
  return Owner{function, depth, id, std::string(variable.name), variable.type};
}

std::optional<Owner> Debugger::addressOwnerOf(VariableId id, size_t depth) const {
  const std::optional<Owner> pointee = ownerOf(id, depth);
  if (!pointee) return std::nullopt;
  return Owner{pointee->function, depth, id, '&' + pointee->name, Type::I64, true};
}

std::optional<Owner> Debugger::ownerOf(const lir::VRegInfo& value, size_t depth) const {
  return value.pointee != kNo<VariableId> ? addressOwnerOf(value.pointee, depth) : ownerOf(value.variable, depth);
}

void Debugger::findOwner(RegisterState& state, std::span<const Holding> holdings, size_t depth) const {
  const auto holding = std::find_if(holdings.begin(), holdings.end(),
                                    [&](const Holding& each) { return each.location == lir::Location(state.reg); });
  if (holding == holdings.end()) return;
  const lir::VRegInfo& value = compilation_->stagesOf(placeOf(depth).function).stages->lir.vregs[holding->vreg];
  state.owner = ownerOf(value, depth);
  state.type = value.isReference ? Type::Object : static_cast<Type>(value.kind);
}

/// The variable that a register held when the call at `depth` was made. The interpreter leaves registers alone.
std::optional<Owner> Debugger::ownerAmongCallers(Reg reg, size_t depth) const {
  for (size_t caller = depth; caller-- > 0 && depth - caller <= kFurthestCaller;) {
    const Place place = placeOf(caller);
    if (place.isInterpreted || !slotSaving(reg, compilation_->stagesOf(place.function))) continue;
    RegisterState state = {reg};
    findOwner(state, holdingsAt(caller), caller);
    return state.owner;
  }
  return std::nullopt;
}

/// Whether a callee-saved register has its value from before the present call.
bool Debugger::isStillCallers(Reg reg) const {
  const Place place = *here();
  if (place.isInterpreted) return true;
  const CompiledFunction& compiled = compilation_->stagesOf(place.function);
  const std::optional<lir::SlotId> slot = slotSaving(reg, compiled);
  const emit::Provenance& origin = compiled.code.provenance[place.index];
  const lir::Opcode opcode = compiled.stages->lir.instructions[origin.instruction].opcode;
  const bool isInPrologue = origin.purpose == emit::Purpose::SaveRegister ||
                            origin.purpose == emit::Purpose::AllocateFrame ||
                            (origin.part == emit::Part::Body && opcode == lir::Opcode::Entry);
  if (!slot) return true;
  if (isInPrologue) return reg != Reg::Rbp || !compiled.frame.usesFramePointer || place.index < 2;
  const FrameReport& layout = layoutOf(place.function);
  return cellOf(stateOf(layout.slots[*findSlot(layout.slots, compiled.frame.offsets[*slot])], frameCount() - 1)).bits ==
         now().registers()[reg];
}

std::vector<RegisterState> Debugger::registers() const {
  const RegisterSet calleeSaved = amd64::conventionOf(compilation_->options().abi).calleeSaved;
  const size_t count = frameCount();
  const std::vector<Holding> holdings = count == 0 ? std::vector<Holding>() : holdingsAt(count - 1);
  std::vector<RegisterState> states;
  for (const Reg reg : registersAt(compilation_->options().cpu)) {
    RegisterState& state = states.emplace_back(RegisterState{reg, now().registers()[reg]});
    state.whole = now().registers().whole(reg);
    if (count == 0) continue;
    findOwner(state, holdings, count - 1);
    if (!state.owner && calleeSaved.contains(reg) && isStillCallers(reg))
      state.owner = ownerAmongCallers(reg, count - 1);
    if (state.owner) state.type = state.owner->type;
  }
  return states;
}

SlotState Debugger::stateOf(const SlotReport& slot, size_t depth) const {
  SlotState state = {.slot = &slot, .type = cellTypeOf(slot)};
  const emit::FrameLayout& frame = compilation_->stagesOf(placeOf(depth).function).frame;
  const uint64_t rsp = returnSlotOf(depth) - frame.frameSize;
  state.address = rsp - (frame.movesWithRsp(slot.offset) ? rsp % frame.stackAlignment : 0) + slot.offset;
  state.isAllocated = state.address >= now().registers()[Reg::Rsp];
  // An argument may not fill its word.
  const uint32_t used = slot.role == SlotRole::Argument ? sizeOf(*slot.kind) : slot.size;
  state.cellCount = used / sizeOf(state.type);
  return state;
}

void Debugger::findOwner(SlotState& state, std::span<const Holding> holdings, size_t depth) const {
  const SlotReport& slot = *state.slot;
  const FunctionId function = placeOf(depth).function;
  const CompiledFunction& compiled = compilation_->stagesOf(function);
  const auto isHere = [&](lir::Location location) {
    return location.isSlot() && compiled.frame.offsets[location.slot()] == slot.offset;
  };
  if (slot.passed == Passed::Address) {
    state.owner = addressOwnerOf(slot.variables().front().id, depth);
  } else if (slot.role == SlotRole::Local || slot.role == SlotRole::StackArray || slot.role == SlotRole::Argument) {
    state.owner = ownerOf(slot.variables().front().id, depth);
  } else if (slot.role == SlotRole::SavedRegister && state.isAllocated) {
    for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::Xmm15)) {
      if (reg == slot.saved) state.owner = ownerAmongCallers(reg, depth);
    }
  } else if (slot.role == SlotRole::Spill) {
    const Cell cell = cellOf(state);
    for (const Holding& holding : holdings) {
      // A value that is in a register may be in its slot as well, depending on the path that led here.
      const bool isCopyOfRegister =
          depth + 1 == frameCount() && holding.location.isRegister() && cell.isWritten() &&
          isHere(compiled.stages->allocation.homeOf(holding.vreg)) &&
          bitsOf(state) == cutTo(static_cast<Type>(*slot.kind), now().registers().whole(holding.location.reg()));
      if (isHere(holding.location) || (isCopyOfRegister && !state.owner))
        state.owner = ownerOf(compiled.stages->lir.vregs[holding.vreg], depth);
    }
  }
}

FrameState Debugger::interpretedFrameAt(size_t depth) const {
  const interp::Interpreter& interpreter = *now().vm().interpreter();
  const uint32_t number = *chain()[depth].interpreted;
  FrameState frame = {.place = placeOf(depth), .values = valuesIn(interpreter, number, depth, compilation_->program())};
  if (interpreter.positionAt(number).hasCompiledCaller)
    frame.slots = {stateOf(layoutOf(frame.place.function).slots.back(), depth)};
  return frame;
}

std::string Debugger::textOf(const InterpretedValue& value, bool hexadecimal) const {
  return value.part == FramePart::Array ? ValueReader::textOfElements(value.elements, value.type, hexadecimal)
                                        : reader().textOf(value.bits, value.type, hexadecimal);
}

FrameState Debugger::frameAt(size_t depth) const {
  if (chain()[depth].interpreted) return interpretedFrameAt(depth);
  FrameState frame = {placeOf(depth)};
  const std::vector<Holding> holdings = holdingsAt(depth);
  const auto statesOf = [&](const std::vector<SlotReport>& slots) {
    std::vector<SlotState> states;
    for (const SlotReport& slot : slots) findOwner(states.emplace_back(stateOf(slot, depth)), holdings, depth);
    return states;
  };
  frame.slots = statesOf(layoutOf(frame.place.function).slots);
  frame.incoming = statesOf(layoutOf(frame.place.function).incoming);
  return frame;
}

Cell Debugger::cellOf(const SlotState& slot, uint32_t index) const {
  Cell cell = {.size = sizeOf(slot.type)};
  const uint64_t address = slot.address + uint64_t{index} * cell.size;
  std::array<uint8_t, sizeof cell.bits> bytes{};
  // A frame that has overflowed the stack lies partly outside memory.
  if (!now().memory().read(address, std::span(bytes).first(cell.size))) return cell;
  cell.bits = bitCast<uint64_t>(bytes);
  for (unsigned i = 0; i < cell.size; ++i) cell.written |= now().memory().wasWritten(address + i) ? 1U << i : 0;
  return cell;
}

WideBits Debugger::bitsOf(const SlotState& slot) const {
  const size_t count = std::min<size_t>(slot.cellCount, sizeof(WideBits) / sizeOf(slot.type));
  return fromLanes(slot.type, count, [&](size_t i) { return cellOf(slot, static_cast<uint32_t>(i)).bits; });
}

// A return address is that of the instruction after the call, which may belong to the next line.
std::string Debugger::describeCodeAddress(uint64_t address) const {
  if (address == compilation().image()->layout.addressOf(RuntimeEntry::Exit)) return "outside";
  if (address == compilation().image()->layout.addressOf(RuntimeEntry::Resume)) return "the interpreter";
  const std::optional<Place> place = placeAt(*compilation_, address - 1);
  return place ? fmt::format("{}, line {}", compilation_->program().functions[place->function].name, place->line) : "";
}

}  // namespace spillway::inspect
