#include "core/convention/prober.h"

#include <span>

namespace spillway::convention {
namespace {

WideBits everyWord(uint64_t word) { return {word, word, word, word, word, word, word, word}; }

WideBits inverseOf(WideBits bits) {
  for (uint64_t& word : bits) word = ~word;
  return bits;
}

/// `actual`, with `other` where there are leftovers.
WideBits blend(WideBits actual, const WideBits& other, const WideBits& mask) {
  for (size_t i = 0; i < actual.size(); ++i) actual[i] ^= (actual[i] ^ other[i]) & mask[i];
  return actual;
}

}  // namespace

WideBits Prober::read(const Place& place, const stepper::Processor& cpu) {
  if (place.is == Place::Is::Register) return cpu.registers.whole(place.part.reg);
  if (place.is == Place::Is::Flags) return {cpu.registers.flags};
  if (place.is == Place::Is::Target) return {cpu.registers.rip};
  WideBits bits{};
  cpu.memory.read(place.range.address,
                  {reinterpret_cast<uint8_t*>(bits.data()), static_cast<size_t>(place.range.size)});
  return bits;
}

// What cannot be written is the same in both memories.
void Prober::write(const Place& place, const WideBits& bits) {
  if (place.is == Place::Is::Register) spare_->registers.setWhole(place.part.reg, bits);
  if (place.is == Place::Is::Flags) spare_->registers.flags = bits[0];
  if (place.is != Place::Is::Memory) return;
  spare_->memory.write(place.range.address,
                       {reinterpret_cast<const uint8_t*>(bits.data()), static_cast<size_t>(place.range.size)});
}

// Memory that is written is an input too, since a masked store keeps some of it.
void Prober::gather(const stepper::Processor& cpu, const Effects& effects, const Leftovers& leftovers) {
  inputs_.clear();
  outputs_.clear();
  const auto addInput = [&](const Place& place, const Leftover& leftover) {
    const WideBits actual = read(place, cpu);
    inputs_.push_back({place, actual, leftover, actual});
  };
  for (const Part part : effects.inputs) addInput({.part = part}, leftovers.in(part));
  for (const Part part : effects.outputs) outputs_.push_back({{.part = part}});
  for (const MemoryOperand& operand : effects.memory) {
    const Place place = {.is = Place::Is::Memory, .range = operand.rangeIn(cpu.registers, image_->layout)};
    addInput(place, leftovers.in(place.range));
    if (operand.writes) outputs_.push_back({place});
  }
  addInput({.is = Place::Is::Flags}, {{leftovers.flags() & effects.tested}, leftovers.originOfFlags()});
  if (effects.changed != 0) outputs_.push_back({{.is = Place::Is::Flags}});
  if (effects.transfersControl()) outputs_.push_back({{.is = Place::Is::Target}});
}

bool Prober::execute() {
  spare_->registers.general = cpu_->registers.general;
  spare_->definedFlags = stepper::kStatusFlags;
  spare_->exception = stepper::Exception::None;
  for (const Input& input : inputs_) write(input.place, input.tried);
  spare_->execute(instruction_);
  return spare_->exception == stepper::Exception::None;
}

void Prober::noteChanges(const Origin& origin) {
  if (!execute()) return;
  for (Output& output : outputs_) {
    const WideBits bits = read(output.place, *spare_);
    if (bits == output.actual) continue;
    if (!output.leftover.any()) output.leftover.origin = origin;
    for (size_t i = 0; i < bits.size(); ++i) output.leftover.bits[i] |= bits[i] ^ output.actual[i];
  }
}

void Prober::tryAlone(Input& input, const WideBits& other) {
  input.tried = blend(input.actual, other, input.leftover.bits);
  if (input.tried != input.actual) noteChanges(input.leftover.origin);
  input.tried = input.actual;
}

// One of two operands may hide the other, as a zero does in a product.
void Prober::tryTogether(uint64_t word) {
  const Origin* origin = nullptr;
  for (Input& input : inputs_) {
    input.tried = blend(input.actual, everyWord(word), input.leftover.bits);
    if (input.leftover.any()) origin = &input.leftover.origin;
  }
  if (origin != nullptr) noteChanges(*origin);
}

// Between them the patterns are the least and the greatest of each width, and tell SF from OF. Only what it is compared
// with makes a comparison come out equal.
void Prober::vary() {
  constexpr uint64_t kPatterns[] = {0, ~uint64_t{0}, 1, 0x7f7f'7f7f'7f7f'7f7f, 0x8080'8080'8080'8080};
  size_t varied = 0;
  for (Input& input : inputs_) {
    if (!input.leftover.any()) continue;
    ++varied;
    tryAlone(input, inverseOf(input.actual));
    for (const uint64_t pattern : kPatterns) tryAlone(input, everyWord(pattern));
    if (instruction_.immediate != 0) {
      tryAlone(input, {instruction_.immediate});
      tryAlone(input, {0 - instruction_.immediate});
    }
    for (const Input& other : inputs_) {
      if (other.place.is != Place::Is::Flags) tryAlone(input, other.actual);
    }
  }
  if (varied < 2) return;
  tryTogether(0);
  tryTogether(~uint64_t{0});
}

std::optional<Origin> Prober::store(const Effects& effects, Leftovers& leftovers) const {
  for (const auto& [place, actual, leftover] : outputs_) {
    if (place.is == Place::Is::Register) leftovers.put(place.part, leftover);
    if (place.is == Place::Is::Memory) leftovers.put(place.range, leftover);
    if (place.is == Place::Is::Flags)
      leftovers.putInFlags(effects.changed, static_cast<stepper::Flags>(leftover.bits[0]), leftover.origin);
    if (place.is == Place::Is::Target && leftover.any()) return leftover.origin;
  }
  return std::nullopt;
}

std::optional<Origin> Prober::follow(const stepper::Processor& cpu, const stepper::Instruction& instruction,
                                     const Effects& effects, Leftovers& leftovers) {
  if (!spare_) spare_.emplace(image_, cpu.registers);
  cpu_ = &cpu;
  instruction_ = instruction;
  // A jump to the very next instruction is decided like any other.
  if (effects.is == Effects::Is::Jump && instruction.immediate == instruction.end) ++instruction_.immediate;
  gather(cpu, effects, leftovers);
  if (execute()) {
    for (Output& output : outputs_) output.actual = read(output.place, *spare_);
    vary();
  }
  return store(effects, leftovers);
}

}  // namespace spillway::convention
