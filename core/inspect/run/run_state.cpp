#include "core/inspect/run/run_state.h"

#include <algorithm>

#include "core/convention/checker.h"

namespace spillway::inspect {
namespace {

/// The run has ended in the runtime, which may have collected first.
bool hasRunOutOfMemory(const stepper::Machine& machine) {
  const std::optional<Outcome>& outcome = machine.outcome();
  return outcome && outcome->status == Status::Trapped && outcome->trap == Trap::OutOfMemory;
}

}  // namespace

RunState::RunState(const Compilation& compilation, const stepper::Machine& machine, std::optional<Stop> stop)
    : compilation_(&compilation), machine_(&machine), stop_(stop) {
  if (machine.calls().hasLostTrack()) return;
  activations_.reserve(machine.calls().size());
  frames_.reserve(machine.calls().size());
  uint32_t nextInterpreted = 0;
  // A comparison that is itself the library's, such as `strcmp`, has no frame to show.
  const bool isInLibrary = !machine.calls().empty() && machine.memory().layout().functionAt(machine.registers().rip);
  for (size_t call = 0; call < machine.calls().size() - (isInLibrary ? 1 : 0); ++call) {
    if (isInterpreted(call) ? addInterpreted(call, nextInterpreted) : addCompiled(call)) continue;
    // A run that fails in the middle of a throw keeps its calls, though the throw has taken their frames apart.
    frames_.clear();
    activations_.clear();
    return;
  }
}

bool RunState::isInterpreted(size_t call) const {
  const stepper::CallStack& calls = machine_->calls();
  if (call + 1 == calls.size()) return machine_->vm().isInterpreting();
  return calls[call + 1].site == machine_->memory().layout().addressOf(RuntimeEntry::Resume);
}

bool RunState::addInterpreted(size_t call, uint32_t& nextNumber) {
  if (!machine_->vm().interpreter()) return false;
  const interp::Interpreter& interpreter = *machine_->vm().interpreter();
  if (nextNumber == interpreter.depth()) return false;
  const size_t first = frames_.size();
  do {
    const interp::Interpreter::Position at = interpreter.positionAt(nextNumber);
    const program::Statement& statement = program().functions[at.function].statements[at.statement];
    frames_.push_back({Frame::Is::Interpreted, at.function, program().lineOf(statement.position), at.statement,
                       statement.scope, static_cast<uint32_t>(call), nextNumber++});
  } while (nextNumber < interpreter.depth() && !interpreter.positionAt(nextNumber).hasCompiledCaller);
  activations_.push_back({Slice::since(first, frames_), machine_->calls()[call].rsp});
  return true;
}

bool RunState::addCompiled(size_t call) {
  const stepper::CallStack& calls = machine_->calls();
  const bool isInnermost = call + 1 == calls.size();
  const std::optional<CodePlace> place =
      placeAt(*compilation_, isInnermost ? machine_->registers().rip : calls[call + 1].site);
  if (!place || (isInnermost && isAstray(*compilation_, *place, machine_->registers().rip))) return false;
  const object::Locations& table = compilation_->describe(place->function).locations;
  const object::Instruction& instruction = table.instructions[place->instruction];
  const object::Stop* stop = isInnermost && stop_ ? stop_->compiled : nullptr;

  const size_t first = frames_.size();
  for (Site site = stop != nullptr ? stop->site : instruction.site; site.frame != kNo<FrameId>;
       site = table.frames[site.frame].call)
    frames_.push_back(frameAt(site, table, call));
  const Slice own = Slice::since(first, frames_);
  std::reverse(frames_.begin() + own.first, frames_.end());

  const bool isCalling = !isInnermost || hasRunOutOfMemory(*machine_);
  const object::Moment moment = stop != nullptr ? stop->moment : isCalling ? instruction.during : instruction.before;
  activations_.push_back({own, calls[call].rsp, &table, *place, moment, instruction.unwinding.saved,
                          compilation_->isAssembly(place->function)});
  return true;
}

Frame RunState::frameAt(const Site& site, const object::Locations& table, size_t call) const {
  const SourceFrame& source = table.frames[site.frame];
  const program::Function& function = program().functions[source.function];
  const uint32_t statement = statementFrom(site, function);
  const bool hasOuterScope = function.isAssembly() || (!site.isStatement() && site.position == function.position);
  return {.is = source.isInlined() ? Frame::Is::Inlined : Frame::Is::Compiled,
          .function = source.function,
          .line = program().lineOf(site.position),
          .statement = statement,
          .scope = hasOuterScope ? program::ScopeId{0} : function.statements[statement].scope,
          .call = static_cast<uint32_t>(call),
          .number = indexOf(site.frame)};
}

std::optional<CodePlace> RunState::nextInstruction() const {
  if (activations_.empty() || activations_.back().isInterpreted()) return std::nullopt;
  return activations_.back().code;
}

// A call that has a value in such a register has saved its caller's, so all searches together pass each call once.
std::optional<Storage> RunState::storageOf(Reg reg, uint32_t size, size_t call) const {
  for (size_t callee = call + 1; callee < activations_.size(); ++callee) {
    if (hasDisplaced(reg, callee)) return savedByAssembly(reg, size, callee);
    if (!activations_[callee].saved.contains(reg)) continue;
    for (const SavedRegister& saved : compilation_->recordOf(activations_[callee].code.function).saved) {
      if (saved.reg == reg)
        return Storage{.is = Storage::Is::Stack, .address = addressOf(saved.offset, callee), .size = size};
    }
  }
  return Storage{.is = Storage::Is::Register, .reg = reg, .size = size};
}

// Whether a call that waits has put it back is not kept, so that counts as no.
bool RunState::hasDisplaced(Reg reg, size_t call) const {
  const convention::Checker* checker = convention::checkerOf(*machine_);
  const auto found = checker != nullptr ? checker->displacedAt(activations_[call].returnSlot, reg) : std::nullopt;
  return found && (call + 1 < activations_.size() || *found != convention::keptBitsOf(reg, machine_->registers()));
}

std::optional<Storage> RunState::savedByAssembly(Reg reg, uint32_t size, size_t call) const {
  const convention::Checker& checker = *convention::checkerOf(*machine_);
  const uint64_t end = activations_[call].returnSlot;
  const uint64_t lowest = std::max(rspOf(call) - checker.redZone(), checker.stack().range().address);
  const uint64_t wanted = checker.displacedAt(end, reg)->front();
  for (uint64_t address = lowest; address < end; address = checker.stack().endOfGrain(address, end)) {
    const convention::Mark mark = checker.liveMarkAt(address).value_or(convention::Mark());
    if (mark.is == convention::Mark::Is::SavedRegister && mark.reg == reg && machine_->memory().word(address) == wanted)
      return Storage{.is = Storage::Is::Stack, .address = address, .size = size};
  }
  return std::nullopt;
}

// Where the prologue rounds rsp down, or a slot of run-time length takes it further, the outgoing area goes with it.
uint64_t RunState::addressOf(int64_t offset, size_t call) const {
  const Activation& activation = activations_[call];
  const object::Frame& frame = compilation_->function(frames_[activation.frames.first].function).frame;
  const uint64_t rsp = activation.returnSlot - frame.size;
  if (!frame.movesRsp() || offset >= frame.outgoingSize) return rsp + offset;
  const uint64_t realigned = rsp - rsp % frame.stackAlignment;
  return (frame.growsStack ? std::min(realigned, rspOf(call)) : realigned) + offset;
}

uint64_t RunState::rspOf(size_t call) const {
  const bool isInnermost = call + 1 == activations_.size();
  return isInnermost ? machine_->registers()[Reg::Rsp] : activations_[call + 1].returnSlot + sizeof(uint64_t);
}

bool RunState::isAddressInProgram(uint64_t bits) const {
  const guest::Image& image = *compilation_->image();
  return image.code().contains(bits) || image.constantPages().contains(bits) || image.dataPages().contains(bits);
}

std::optional<WideBits> RunState::read(const Storage& storage, Type type) const {
  if (storage.is == Storage::Is::Register) return cutTo(type, machine_->registers().whole(storage.reg));
  WideBits bits{};
  if (!storage.isMemory() || !machine_->memory().read(storage.address, bytesOf(bits, type))) return std::nullopt;
  return bits;
}

}  // namespace spillway::inspect
