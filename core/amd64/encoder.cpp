#include "core/amd64/encoder.h"

#include <algorithm>
#include <bit>
#include <string>

#include "core/base/bits.h"
#include "core/base/check.h"

namespace spillway::amd64 {
namespace {

using Shapes = std::array<ShapeSet, kMaxOperands>;

constexpr uint8_t kThreeByteVex = 0xc4;
constexpr uint8_t kTwoByteVex = 0xc5;
constexpr uint8_t kEvex = 0x62;

/// The shape `log2(size)` places after `smallest`.
constexpr ShapeSet sized(Shape smallest, uint8_t size) { return setOf(smallest) << std::countr_zero(size); }

Shape shapeOfVectorRegister(const Operand& operand) {
  const bool isHigh = operand.reg >= Reg::Xmm16;
  if (operand.size <= 16) return isHigh ? Shape::HighXmm : Shape::Xmm;
  if (operand.size == 32) return isHigh ? Shape::HighYmm : Shape::Ymm;
  return Shape::Zmm;
}

ShapeSet shapesOfRegister(const Operand& operand) {
  if (operand.reg >= Reg::Xmm0) return setOf(operand.reg < Reg::K0 ? shapeOfVectorRegister(operand) : Shape::K);
  ShapeSet shapes = sized(Shape::R8, operand.size);
  if (operand.reg == Reg::Rax) shapes |= sized(Shape::Al, operand.size);
  if (operand.reg == Reg::Rcx && operand.size == 1) shapes |= setOf(Shape::Cl);
  return shapes;
}

ShapeSet shapesOfImmediate(int64_t value) {
  ShapeSet shapes = setOf(Shape::Imm64);
  if (value == 1) shapes |= setOf(Shape::One);
  if (fits<int8_t>(value)) shapes |= setOf(Shape::SignedImm8);
  if (fits<int8_t>(value) || fits<uint8_t>(value)) shapes |= setOf(Shape::Imm8);
  if (fits<int16_t>(value) || fits<uint16_t>(value)) shapes |= setOf(Shape::Imm16);
  if (fits<int32_t>(value)) shapes |= setOf(Shape::SignedImm32);
  if (fits<int32_t>(value) || fits<uint32_t>(value)) shapes |= setOf(Shape::Imm32);
  return shapes;
}

inline ShapeSet shapesOf(const Operand& operand) {
  switch (operand.is) {
    case Operand::Is::Absent:
      break;
    case Operand::Is::Register:
      return shapesOfRegister(operand);
    case Operand::Is::Memory:
      return sized(Shape::M8, operand.size) | setOf(Shape::AnyMemory);
    case Operand::Is::Immediate:
      return shapesOfImmediate(operand.value);
    case Operand::Is::Relative:
      if (operand.size == 4) return setOf(Shape::Rel32);
      return fits<int8_t>(operand.value) ? setOf(Shape::Rel8) : 0;
  }
  return setOf(Shape::Absent);
}

Shapes shapesOf(const Instruction& instruction) {
  Shapes shapes;
  shapes.fill(setOf(Shape::Absent));
  for (size_t i = 0; i < kMaxOperands && instruction.operands[i].is != Operand::Is::Absent; ++i)
    shapes[i] = shapesOf(instruction.operands[i]);
  return shapes;
}

bool accepts(const Form& form, const Shapes& shapes, Reg mask) {
  for (size_t i = 0; i < kMaxOperands; ++i) {
    if ((form.accepts[i] & shapes[i]) == 0) return false;
  }
  return mask == Reg::None || form.isMaskable;
}

constexpr unsigned low3(Reg reg) { return numberOf(reg) & 7; }
constexpr unsigned fourthBit(Reg reg) { return reg < Reg::Rip ? numberOf(reg) >> 3 & 1 : 0; }
constexpr unsigned fifthBit(Reg reg) { return reg >= Reg::Xmm16 && reg <= Reg::Xmm31 ? 1 : 0; }

// Without a REX prefix, byte registers 4 to 7 are ah, ch, dh and bh, not spl, bpl, sil and dil.
bool needsRexAsByte(const Operand& operand) {
  return operand.isRegister() && operand.size == 1 && operand.reg >= Reg::Rsp && operand.reg <= Reg::Rdi;
}

// Under mod 00, base 101 means "no base", so rbp and r13 always need a displacement.
constexpr bool needsDisplacement(Reg base, int32_t offset) { return offset != 0 || low3(base) == 5; }

class Writer {
 public:
  Writer(const Form& form, const Instruction& instruction, Encoding& out)
      : form_(form), instruction_(instruction), out_(out), opcode_(form.opcode), reg_(form.extension) {
    if (form.addsCondition) opcode_ += static_cast<unsigned>(instruction.condition);
    for (size_t i = 0; i < kMaxOperands && instruction.operands[i].is != Operand::Is::Absent; ++i)
      place(instruction.operands[i], form.places[i]);
  }

  void write() {
    if (form_.scheme == Scheme::Legacy) {
      writeLegacyPrefixes();
    } else if (form_.scheme == Scheme::Vex) {
      writeVex();
    } else {
      writeEvex();
    }
    put(opcode_);
    if (rm_ != nullptr) writeModRm();
    putLittleEndian(immediate_, form_.immediateSize);
  }

 private:
  static constexpr unsigned kSibFollows = 4;
  static constexpr unsigned kNoIndex = 4;
  static constexpr unsigned kNoBase = 5;

  void place(const Operand& operand, Place where) {
    needsRex_ = needsRex_ || needsRexAsByte(operand);
    switch (where) {
      case Place::Nowhere:
        break;
      case Place::ModRmReg:
        reg_ = low3(operand.reg);
        rxb_ |= fourthBit(operand.reg) << 2;
        highReg_ = fifthBit(operand.reg);
        break;
      case Place::ModRmRm:
        rm_ = &operand;
        rxb_ |= fourthBit(operand.address.index) << 1;
        rxb_ |= fourthBit(operand.isRegister() ? operand.reg : operand.address.base);
        break;
      case Place::Vvvv:
        vvvv_ = numberOf(operand.reg);
        break;
      case Place::Opcode:
        opcode_ += low3(operand.reg);
        rxb_ |= fourthBit(operand.reg);
        break;
      case Place::Immediate:
        immediate_ = operand.value;
        break;
      case Place::HighNibble:
        immediate_ = numberOf(operand.reg) << 4;
        break;
    }
  }

  // REX: 0100 W R X B
  void writeLegacyPrefixes() {
    static constexpr std::array<uint8_t, 4> kPrefixBytes = {0, 0x66, 0xf3, 0xf2};
    if (form_.operandSizePrefix) put(0x66);
    if (form_.prefix != Prefix::None) put(kPrefixBytes[static_cast<size_t>(form_.prefix)]);
    if (needsRex_ || form_.wide || rxb_ != 0) put(0x40 | wideBit() << 3 | rxb_);
    if (form_.map != OpcodeMap::Primary) put(0x0f);
    if (form_.map == OpcodeMap::Map0F38) put(0x38);
    if (form_.map == OpcodeMap::Map0F3A) put(0x3a);
  }

  // c5  ~R ~vvvv L pp
  // c4  ~R ~X ~B mmmmm   W ~vvvv L pp
  void writeVex() {
    const unsigned invertedRxb = ~rxb_ & 7;
    const unsigned tail = (~vvvv_ & 15) << 3 | form_.length << 2 | static_cast<unsigned>(form_.prefix);
    if ((rxb_ & 3) == 0 && !form_.wide && form_.map == OpcodeMap::Map0F) {
      put(kTwoByteVex);
      put((invertedRxb >> 2) << 7 | tail);
      return;
    }
    put(kThreeByteVex);
    put(invertedRxb << 5 | static_cast<unsigned>(form_.map));
    put(wideBit() << 7 | tail);
  }

  // 62  ~R ~X ~B ~R' 0 mmm   W ~vvvv 1 pp   z L'L b ~V' aaa
  void writeEvex() {
    // A register in rm has no index, so X is free to be its fifth bit.
    const unsigned rxb = rxb_ | fifthBit(rm_->reg) << 1;
    const bool isMasked = instruction_.mask != Reg::None;
    require(instruction_.mask != Reg::K0, "k0 cannot be a mask: its number means none");
    put(kEvex);
    put((~(rxb << 1 | highReg_) & 15) << 4 | static_cast<unsigned>(form_.map));
    put(wideBit() << 7 | (~vvvv_ & 15) << 3 | 1 << 2 | static_cast<unsigned>(form_.prefix));
    put((isMasked && instruction_.zeroes ? 0x80 : 0) | form_.length << 5 | (~vvvv_ >> 4 & 1) << 3 |
        (isMasked ? numberOf(instruction_.mask) : 0));
  }

  void writeModRm() {
    const Address& address = rm_->address;
    if (rm_->isRegister()) {
      putFields(3, reg_, low3(rm_->reg));
    } else if (address.base == Reg::Rip) {
      putFields(0, reg_, kNoBase);
      putDisplacement();
    } else if (address.base == Reg::None) {
      putFields(0, reg_, kSibFollows);
      putSib(kNoBase);
      putDisplacement();
    } else {
      writeBasedAddress(address);
    }
  }

  void writeBasedAddress(const Address& address) {
    // EVEX counts a one-byte displacement in units of the memory operand, which need not be the vector's size.
    const int32_t unit = form_.scheme == Scheme::Evex ? rm_->size : 1;
    const int32_t units = address.displacement >> std::countr_zero(static_cast<uint32_t>(unit));
    const bool fitsByte = units * unit == address.displacement && fits<int8_t>(units);
    unsigned mod = 0;
    if (needsDisplacement(address.base, address.displacement)) mod = fitsByte ? 1 : 2;
    // In rm, 100 announces a SIB byte, so rsp and r12 can be a base only by way of one.
    const bool needsSib = address.index != Reg::None || low3(address.base) == kSibFollows;
    putFields(mod, reg_, needsSib ? kSibFollows : low3(address.base));
    if (needsSib) putSib(low3(address.base));
    if (mod == 1) put(static_cast<unsigned>(units));
    if (mod == 2) putDisplacement();
  }

  void putSib(unsigned base) {
    const Address& address = rm_->address;
    require(address.index != Reg::Rsp, "rsp cannot be an index");
    putFields(std::countr_zero(address.scale), address.index == Reg::None ? kNoIndex : low3(address.index), base);
  }

  void putDisplacement() {
    out_.displacementOffset = out_.length;
    putLittleEndian(rm_->address.displacement, 4);
  }

  // ModRM and SIB share a layout: two bits, three and three.
  void putFields(unsigned high, unsigned middle, unsigned low) { put(high << 6 | middle << 3 | low); }

  void putLittleEndian(int64_t value, unsigned size) {
    for (unsigned i = 0; i < size; ++i) put(static_cast<unsigned>(value >> (8 * i)));
  }

  void put(unsigned byte) { out_.buffer[out_.length++] = static_cast<uint8_t>(byte); }
  unsigned wideBit() const { return form_.wide ? 1 : 0; }

  const Form& form_;
  const Instruction& instruction_;
  Encoding& out_;
  unsigned opcode_;
  unsigned reg_;
  unsigned vvvv_ = 0;
  unsigned rxb_ = 0;
  unsigned highReg_ = 0;
  bool needsRex_ = false;
  const Operand* rm_ = nullptr;
  int64_t immediate_ = 0;
};

Encoding encodeAsEvexTwin(const Instruction& instruction) {
  Instruction twin = instruction;
  twin.mnemonic = evexTwin(instruction.mnemonic);
  if (twin.mnemonic == instruction.mnemonic)
    internalFault(std::string(nameOf(twin.mnemonic)) + " has no form for its operands");
  return encode(twin);
}

}  // namespace

bool accepts(const Form& form, const Instruction& instruction) {
  return form.mnemonic == instruction.mnemonic && accepts(form, shapesOf(instruction), instruction.mask);
}

Encoding encode(const Form& form, const Instruction& instruction) {
  Encoding encoding;
  Writer(form, instruction, encoding).write();
  return encoding;
}

Encoding encode(const Instruction& instruction) {
  const Shapes shapes = shapesOf(instruction);
  const auto fitsForm = [&](const Form& form) { return accepts(form, shapes, instruction.mask); };
  const std::span<const Form> forms = formsOf(instruction.mnemonic);
  auto form = std::find_if(forms.begin(), forms.end(), fitsForm);
  Encoding best = form == forms.end() ? encodeAsEvexTwin(instruction) : encode(*form, instruction);
  // Rows come shortest first, except that a later one may place the registers so that two bytes of VEX are enough.
  // EVEX can be shorter too, by its displacement, but needs a higher level. So it is only for what VEX cannot say.
  while (best.buffer[0] == kThreeByteVex && form != forms.end()) {
    form = std::find_if(form + 1, forms.end(), fitsForm);
    if (form == forms.end() || form->scheme == Scheme::Evex) break;
    const Encoding candidate = encode(*form, instruction);
    if (candidate.length < best.length) best = candidate;
  }
  return best;
}

}  // namespace spillway::amd64
