#include "core/lower/vector_builder.h"

#include "core/base/check.h"

namespace spillway::lower {

using namespace lir;

// Memory is never read beyond a value's own slot.
Spec VectorBuilder::any(VReg vreg) const {
  return sizeOf(s.lir.vregs[vreg].kind) < size ? in(vreg) : useAny(vreg, size);
}

Spec VectorBuilder::data(const WideBits& bits) const {
  Data data = {std::string(size, '\0'), size};
  for (size_t i = 0; i < size; ++i) data.bytes[i] = static_cast<char>(laneAt(bits, Type::I8, i));
  return inData(s.lir.data.add(std::move(data)), size);
}

Spec VectorBuilder::repeated(Type unit, uint64_t bits) const {
  return data(fromLanes(unit, size / sizeOf(unit), [&](size_t) { return bits; }));
}

// SSE faults on an operand that is not aligned, which an array's elements need not be.
bool VectorBuilder::prefersMemory(ValueId value) const {
  return ssa::knownBitsOf(s.ssa, value) || (s.hasAvx() && sizeOf(type) == size && s.canAbsorbLoad(value));
}

Spec VectorBuilder::absorbing(ValueId value) const {
  if (const std::optional<WideBits> bits = ssa::knownBitsOf(s.ssa, value)) return data(*bits);
  return prefersMemory(value) ? s.addressOf(value) : any(s.movable(value));
}

VReg VectorBuilder::add(Mnemonic mnemonic, std::vector<Spec> specs, std::optional<int> number) const {
  const VReg out = specs[0].operand.vreg;
  if (number) specs.push_back(immediate(*number));
  const std::optional<Masking> masking = std::exchange(masking_, std::nullopt);
  if (masking && masking->kept != kNo<VReg>) {
    // A source that is also what is kept is read from the result, so that it can end here.
    for (Spec& spec : specs) {
      if (spec.is == Spec::Is::Operand && spec.operand.vreg == masking->kept) spec = firstAgain(spec.size);
    }
    specs[0] = defReusing(out, masking->kept, size);
  }
  if (masking) specs.push_back(maskedBy(masking->mask));
  Instruction& instruction = s.add(Opcode::Machine, specs);
  instruction.mnemonic = spelled(mnemonic);
  instruction.zeroes = masking && masking->kept == kNo<VReg>;
  return out;
}

VReg VectorBuilder::unary(Mnemonic mnemonic, const Spec& a, std::optional<int> immediate) const {
  return add(mnemonic, {def(fresh(), size), a}, immediate);
}

VReg VectorBuilder::binary(Mnemonic mnemonic, VReg a, const Spec& b, std::optional<int> immediate) const {
  if (s.hasAvx()) return add(mnemonic, {def(fresh(), size), in(a), b}, immediate);
  const bool readsTwice = b.is == Spec::Is::Operand && b.operand.vreg == a;
  return add(mnemonic, {defReusing(fresh(), a, size), readsTwice ? firstAgain(size) : b}, immediate);
}

VReg VectorBuilder::commuting(VReg result) const {
  Instruction& instruction = s.lir.instructions.back();
  instruction.commutes = !s.hasAvx() && instruction.operands.count == 3;
  return result;
}

VReg VectorBuilder::inverted(VReg a) const { return binary(Mnemonic::Vpxor, a, repeated(Type::I64, UINT64_MAX)); }

// A rule that has nothing to do gives back one of the program's own values.
void VectorBuilder::finish(ValueId value, VReg last) const {
  if (indexOf(last) < s.ssa.values.size()) return s.copy(Selector::resultOf(value), last);
  Operand& result = s.lir.operands[s.lir.instructions.back().operands.first];
  require(result.vreg == last, "a sequence must end with its result");
  result.vreg = Selector::resultOf(value);
}

}  // namespace spillway::lower
