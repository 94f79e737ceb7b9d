#include "core/debug/debugger.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/debug/whereabouts.h"
#include "core/driver/frame_report.h"
#include "core/ir/vector_literal.h"

namespace spillway::debug {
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
  const std::optional<Kind> kind = kindNamed(slot.kind);
  if (kind) return laneTypeOf(static_cast<Type>(*kind));
  return static_cast<Type>(std::min(std::countr_zero(slot.size), static_cast<int>(Type::I64)));
}

}  // namespace

std::string valueText(uint64_t bits, Type type, bool hexadecimal) {
  return hexadecimal ? fmt::format("{:#0{}x}", zeroExtend(bits, widthOf(type)), 2 + 2 * sizeOf(type))
                     : spillway::valueText({bits}, type);
}

std::vector<std::string> laneTexts(const WideBits& bits, Type type, bool hexadecimal) {
  std::vector<std::string> texts;
  for (unsigned i = 0; i < (isMask(type) ? widthOf(type) : laneCountOf(type)); ++i) {
    texts.push_back(isMask(type) ? std::to_string(bits[0] >> i & 1)
                                 : valueText(laneAt(bits, laneTypeOf(type), i), laneTypeOf(type), hexadecimal));
  }
  return texts;
}

std::optional<Place> firstPlaceFrom(const Compilation& compilation, uint32_t line) {
  for (const FunctionId id : compilation.functionsToShow()) {
    const source::Function& function = compilation.program().functions[id];
    if (line < function.line || line > function.statements.back().line) continue;
    const std::vector<uint32_t>& lines = compilation.function(id).code.lines;
    std::optional<Place> best;
    for (uint32_t i = 0; i < lines.size(); ++i) {
      if (lines[i] >= line && (!best || lines[i] < best->line)) best = {id, i, lines[i]};
    }
    return best;
  }
  return std::nullopt;
}

uint64_t addressOf(const Compilation& compilation, FunctionId function, uint32_t instruction) {
  return compilation.addressOf(function) + compilation.function(function).code.machine.instructionOffsets[instruction];
}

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
    const CompiledFunction& compiled = compilation_->function(function);
    facts = std::make_unique<FunctionFacts>(
        FunctionFacts{reportOnFrame(compiled, compilation_->options()), Whereabouts(compiled)});
  }
  return *facts;
}

const FrameReport& Debugger::layoutOf(FunctionId function) const { return factsOf(function).layout; }

std::optional<Place> Debugger::placeAt(uint64_t address) const {
  const std::optional<FunctionId> function = compilation_->functionAt(address);
  if (!function) return std::nullopt;
  const CompiledFunction& compiled = compilation_->function(*function);
  const uint32_t instruction =
      compiled.instructionAt(static_cast<uint32_t>(address - compilation_->addressOf(*function)));
  return Place{*function, instruction, compiled.code.lines[instruction]};
}

size_t Debugger::frameCount() const { return here() ? now().calls().size() : 0; }

Place Debugger::placeOf(size_t depth) const {
  return *placeAt(depth + 1 == now().calls().size() ? now().registers().rip : now().calls()[depth + 1].site);
}

std::vector<Holding> Debugger::holdingsAt(size_t depth) const {
  const Place place = placeOf(depth);
  const Whereabouts& whereabouts = factsOf(place.function).whereabouts;
  return depth + 1 == frameCount() ? whereabouts.before(place.instruction) : whereabouts.during(place.instruction);
}

std::optional<Owner> Debugger::ownerOf(VariableId variable, size_t depth) const {
  if (variable == kNo<VariableId>) return std::nullopt;
  const FunctionId function = placeOf(depth).function;
  const source::Variable& source = compilation_->program().functions[function].variables[variable];
  return Owner{function, depth, variable, std::string(source.name), source.type};
}

std::optional<Owner> Debugger::ownerIn(std::span<const Holding> holdings, Reg reg, size_t depth) const {
  const lir::Function& function = compilation_->function(placeOf(depth).function).stages->lir;
  for (const Holding& holding : holdings) {
    if (holding.location == lir::Location(reg)) return ownerOf(function.vregs[holding.vreg].variable, depth);
  }
  return std::nullopt;
}

/// The variable that a register held when the call at `depth` was made.
std::optional<Owner> Debugger::ownerAmongCallers(Reg reg, size_t depth) const {
  for (size_t caller = depth; caller-- > 0 && depth - caller <= kFurthestCaller;) {
    if (slotSaving(reg, compilation_->function(placeOf(caller).function)))
      return ownerIn(holdingsAt(caller), reg, caller);
  }
  return std::nullopt;
}

/// Whether a callee-saved register has its value from before the present call.
bool Debugger::isStillCallers(Reg reg) const {
  const Place place = *here();
  const CompiledFunction& compiled = compilation_->function(place.function);
  const std::optional<lir::SlotId> slot = slotSaving(reg, compiled);
  const emit::Provenance& origin = compiled.code.provenance[place.instruction];
  const bool isInPrologue = origin.part == emit::Part::Body &&
                            compiled.stages->lir.instructions[origin.instruction].opcode == lir::Opcode::Entry;
  if (!slot) return true;
  if (isInPrologue) return reg != Reg::Rbp || !compiled.frame.usesFramePointer || place.instruction < 2;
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
    if (count > 0) state.owner = ownerIn(holdings, reg, count - 1);
    if (count > 0 && !state.owner && calleeSaved.contains(reg) && isStillCallers(reg))
      state.owner = ownerAmongCallers(reg, count - 1);
  }
  return states;
}

SlotState Debugger::stateOf(const SlotReport& slot, size_t depth) const {
  SlotState state = {.slot = &slot, .type = cellTypeOf(slot)};
  state.address = now().calls()[depth].rsp - layoutOf(placeOf(depth).function).frameSize + slot.offset;
  state.isAllocated = state.address >= now().registers()[Reg::Rsp];
  // An argument may not fill its word.
  const uint32_t used = slot.role == SlotRole::Argument ? sizeOf(*kindNamed(slot.kind)) : slot.size;
  state.cellCount = used / sizeOf(state.type);
  return state;
}

void Debugger::findOwner(SlotState& state, std::span<const Holding> holdings, size_t depth) const {
  const SlotReport& slot = *state.slot;
  const FunctionId function = placeOf(depth).function;
  const CompiledFunction& compiled = compilation_->function(function);
  const auto isHere = [&](lir::Location location) {
    return location.isSlot() && compiled.frame.offsets[location.slot()] == slot.offset;
  };
  if (slot.role == SlotRole::Local || slot.role == SlotRole::StackArray || slot.role == SlotRole::Argument) {
    state.owner = ownerOf(slot.variables.front(), depth);
  } else if (slot.role == SlotRole::SavedRegister && state.isAllocated) {
    for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::Xmm15)) {
      if (nameOf(reg) == slot.values.front()) state.owner = ownerAmongCallers(reg, depth);
    }
  } else if (slot.role == SlotRole::Spill) {
    const Cell cell = cellOf(state);
    for (const Holding& holding : holdings) {
      // A value that is in a register may be in its slot as well, depending on the path that led here.
      const bool isCopyOfRegister = depth + 1 == frameCount() && holding.location.isRegister() && cell.isWritten() &&
                                    isHere(compiled.stages->allocation.homeOf(holding.vreg)) &&
                                    bitsOf(state) == cutTo(static_cast<Type>(*kindNamed(slot.kind)),
                                                           now().registers().whole(holding.location.reg()));
      if (isHere(holding.location) || (isCopyOfRegister && !state.owner))
        state.owner = ownerOf(compiled.stages->lir.vregs[holding.vreg].variable, depth);
    }
  }
}

FrameState Debugger::frameAt(size_t depth) const {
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
  if (address == guest::addressOf(RuntimeEntry::Exit)) return "outside";
  const std::optional<Place> place = placeAt(address - 1);
  return place ? fmt::format("{}, line {}", compilation_->program().functions[place->function].name, place->line) : "";
}

}  // namespace spillway::debug
