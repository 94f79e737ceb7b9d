// `va_start` and `va_arg`. The choice between the save area and the stack is made by conditional moves.

#include <vector>

#include "core/amd64/argument_list.h"
#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/lower/passing.h"

namespace spillway::lower {
namespace {

using namespace lir;
namespace list = amd64::argument_list;

void storeAddressOf(Selector& s, const Spec& field, const Spec& memory) {
  const VReg address = s.temporary(Kind::Qword);
  s.add(Mnemonic::Lea, {def(address, 8), memory});
  s.add(Mnemonic::Mov, {field, use(address, 8)});
}

class VaArgRule {
 public:
  VaArgRule(Selector& selector, ValueId value)
      : s_(selector),
        value_(value),
        place_(amd64::placeOfExtra(amd64::conventionOf(s_.options.abi), passed(), s_.program.aggregates)),
        list_(s_.pointedAtBy(s_.ssa.operand(value, 0), 8)) {}

  void lower() {
    if (s_.options.abi == Abi::Win64) {
      const VReg word = takeFromStack(list_, 8, 1);
      return deliver(place_.isByAddress ? load(inObject(word, 8, 0)) : word, 0, place_.size);
    }
    if (!place_.onStack()) return takeFromEither();
    if (place_.size > 0)
      deliver(takeFromStack(field(list::kNextOnStack), place_.size, place_.alignment), 0, place_.size);
  }

 private:
  /// What an argument needs of one class of register.
  struct Claim {
    const list::Bank* bank;
    VReg offset;
    int32_t bytes = 0;
  };

  PassedType passed() const {
    const Type type = s_.ssa.typeOf(value_);
    return type != Type::None ? PassedType{type} : s_.program.prototypes[s_.ssa.values[value_].prototype()].result;
  }

  Spec field(int32_t offset, uint8_t size = 8) const { return advanced(list_, static_cast<uint32_t>(offset), size); }

  VReg load(const Spec& memory) {
    const VReg out = s_.temporary(Kind::Qword);
    s_.add(Mnemonic::Mov, {def(out, memory.size), memory});
    return out;
  }

  VReg sum(VReg base, int64_t addend, VReg index = kNo<VReg>) {
    if (addend == 0 && index == kNo<VReg>) return base;
    const VReg out = s_.temporary(Kind::Qword);
    s_.add(Mnemonic::Lea, {def(out, 8), sumOf(base, index, 1, static_cast<int32_t>(addend))});
    return out;
  }

  VReg aligned(VReg address, uint32_t alignment) {
    if (alignment <= 8) return address;
    const VReg beyond = sum(address, alignment - 1);
    const VReg out = s_.temporary(Kind::Qword);
    s_.add(Mnemonic::And, {defReusing(out, beyond, 8), immediate(-int64_t{alignment})});
    return out;
  }

  VReg takeFromStack(const Spec& next, uint32_t size, uint32_t alignment) {
    const VReg address = aligned(load(next), alignment);
    const VReg following = sum(address, roundUp(size, 8U));
    s_.add(Mnemonic::Mov, {next, use(following, 8)});
    return address;
  }

  void takeFromEither() {
    std::vector<AggregatePiece> pieces(place_.pieces().begin(), place_.pieces().end());
    if (pieces.empty()) pieces = {{place_.reg, 0, sizeOf(place_.type)}};
    const VReg area = load(field(list::kSaveArea));
    std::vector<VReg> addresses;
    for (const AggregatePiece& piece : pieces) addresses.push_back(claim(list::bankOf(piece.reg), area));
    const VReg oldNext = load(field(list::kNextOnStack));
    const VReg onStack = aligned(oldNext, place_.alignment);

    testForRoom();
    for (size_t i = 0; i < pieces.size(); ++i) addresses[i] = choose(addresses[i], sum(onStack, pieces[i].offset));
    const VReg newNext = choose(oldNext, sum(onStack, roundUp(place_.size, 8U)));
    s_.add(Mnemonic::Mov, {field(list::kNextOnStack), use(newNext, 8)});
    for (const Claim& each : claims_) {
      const VReg offset = choose(sum(each.offset, each.bytes), each.offset);
      s_.add(Mnemonic::Mov, {field(each.bank->field, 4), use(offset, 4)});
    }
    for (size_t i = 0; i < pieces.size(); ++i) deliver(addresses[i], pieces[i].offset, pieces[i].size);
  }

  /// The address at which the bank would have one more piece.
  VReg claim(const list::Bank& bank, VReg area) {
    if (claims_.empty() || claims_.back().bank->field != bank.field)
      claims_.push_back({&bank, load(field(bank.field, 4))});
    Claim& own = claims_.back();
    own.bytes += bank.stride;
    return sum(area, own.bytes - bank.stride, own.offset);
  }

  // With two banks, both have room where both differences are negative.
  void testForRoom() {
    const auto limitOf = [](const Claim& each) { return each.bank->end - each.bytes + 1; };
    if (claims_.size() == 1) {
      s_.add(Mnemonic::Cmp, {use(claims_[0].offset, 4), immediate(limitOf(claims_[0]))});
      lacksRoom_ = Condition::Ae;
      return;
    }
    const VReg first = sum(claims_[0].offset, -limitOf(claims_[0]));
    const VReg second = sum(claims_[1].offset, -limitOf(claims_[1]));
    s_.add(Mnemonic::Test, {use(first, 8), use(second, 8)});
    lacksRoom_ = Condition::Ns;
  }

  VReg choose(VReg ifInArea, VReg ifOnStack) {
    const VReg out = s_.temporary(Kind::Qword);
    s_.add(Mnemonic::Cmovcc, {defReusing(out, ifInArea, 8), useAny(ifOnStack, 8)}).test = {lacksRoom_};
    return out;
  }

  void deliver(VReg address, uint32_t offset, uint32_t size) {
    const Spec source = inObject(address, sizeOf(place_.type), 0);
    if (place_.isAggregate)
      return copyMemory(s_, advanced(s_.pointedAtBy(s_.ssa.operand(value_, 1), 8), offset, 8), source, size);
    s_.add(s_.vectorOrMaskMove(place_.type).value_or(Mnemonic::Mov),
           {def(Selector::resultOf(value_), source.size), source});
  }

  Selector& s_;
  ValueId value_;
  ValuePlace place_;
  Spec list_;
  std::vector<Claim> claims_;
  Condition lacksRoom_ = Condition::Ae;
};

}  // namespace

void lowerVaStart(Selector& s, ValueId value) {
  const CallLayout& own = s.lir.call;
  const Spec state = s.pointedAtBy(s.ssa.operand(value, 0), 8);
  const SlotId extras = s.lir.slots.add(
      {.role = SlotRole::Argument, .count = 0, .stackOffset = list::firstExtraOffset(own), .passed = Passed::Bytes});
  if (s.options.abi == Abi::Win64) return storeAddressOf(s, state, inSlot(extras, 8));
  s.add(Mnemonic::Mov, {advanced(state, list::kNextGeneral, 4), immediate(list::kGenerals.offsetOf(own.generalCount))});
  s.add(Mnemonic::Mov, {advanced(state, list::kNextVector, 4), immediate(list::kVectors.offsetOf(own.vectorCount))});
  storeAddressOf(s, advanced(state, list::kNextOnStack, 8), inSlot(extras, 8));
  storeAddressOf(s, advanced(state, list::kSaveArea, 8), inSlot(s.lir.saveArea, 8));
}

void lowerVaArg(Selector& s, ValueId value) { VaArgRule(s, value).lower(); }

}  // namespace spillway::lower
