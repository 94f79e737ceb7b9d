#include "core/locate/values.h"

namespace spillway::locate {
namespace {

template <class Make>
ValueId remembered(ValueId& memory, Make make) {
  if (memory == ValueId::Unknown) memory = make();
  return memory;
}

}  // namespace

Values::Values(const lir::Function& function, object::Chronicle& chronicle)
    : function_(function),
      chronicle_(chronicle),
      ofVRegs_(function.vregs.size()),
      ofArrays_(function.slots.size()),
      ofBindings_(function.trails.bindings.size()) {
  chronicle.values.resize(indexOf(ValueId::PerhapsUnassigned) + 1);
}

ValueId Values::of(lir::VReg vreg) {
  return remembered(ofVRegs_[vreg], [&] {
    const lir::VRegInfo& info = function_.vregs[vreg];
    if (info.isConstant) return ofConstant(info.kind, info.isReference, {info.bits});
    return add(
        {info.kind, info.isReference, info.pointee == kNo<VariableId> ? kNo<LocalId> : function_.trails.madeFor[vreg]});
  });
}

ValueId Values::of(const TrailConstant& constant) {
  return ofConstant(kindOf(constant.type), isReference(constant.type), constant.bits);
}

ValueId Values::ofConstant(Kind kind, bool isReference, const WideBits& bits) {
  return remembered(ofConstants_[{kind, isReference, bits}], [&] {
    return addFixed({kind, isReference}, {.is = object::Location::Is::Constant, .bits = bits});
  });
}

ValueId Values::of(const lir::FixedAddress& address) {
  return remembered(ofAddresses_[{address.slot, address.symbol.bits(), address.displacement}],
                    [&] { return addFixed({Kind::Qword}, locationOf(address)); });
}

ValueId Values::ofArray(lir::SlotId slot) {
  return remembered(ofArrays_[slot], [&] {
    return addFixed({function_.slots[slot].kind}, {.is = object::Location::Is::StackArray, .slot = publicIdOf(slot)});
  });
}

ValueId Values::ofBinding(uint32_t index, Info info) {
  return remembered(ofBindings_[index], [&] { return add(info); });
}

ValueId Values::ofMeeting(lir::BlockId block, uint32_t least, Info info) {
  return remembered(ofMeetings_[{block, least, info.kind}], [&] { return add({info.kind, info.isReference}); });
}

ValueId Values::addFixed(Info info, const object::Location& location) {
  info.fixed = static_cast<uint32_t>(chronicle_.fixedLocations.size());
  chronicle_.fixedLocations.push_back(location);
  return add(info);
}

}  // namespace spillway::locate
