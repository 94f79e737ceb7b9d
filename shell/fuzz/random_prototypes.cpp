#include "shell/fuzz/random_prototypes.h"

#include <array>

#include <fmt/format.h>

#include "core/meta/lanes.h"

namespace spillway::fuzz {

RandomPrototypes::RandomPrototypes(RandomCode& code, RandomMemory& memory)
    : code_(code), random_(code.random()), memory_(memory), structs_(randomStructs(random_, RandomMemory::kReach)) {}

std::string RandomPrototypes::declarations() const {
  std::string text;
  for (const RandomStruct& each : structs_) text += each.declaration;
  return text;
}

std::string RandomPrototypes::nameOf(const PassedType& passed) const {
  return passed.isAggregate() ? layoutOf(passed).name : std::string(spillway::nameOf(passed.type));
}

Prototype RandomPrototypes::startFunction(bool isTested) {
  extrasRead_ = 0;
  Prototype own;
  if (isTested) return own;
  for (uint32_t left = random_.below(random_.oneIn(4) ? 7 : 3); left > 0; --left)
    own.parameters.push_back(random_.oneIn(3) ? anyStruct() : PassedType{Type::Ptr});
  if (random_.oneIn(5)) own.result = anyStruct();
  own.isVariadic = random_.oneIn(5);
  if (own.isVariadic && own.parameters.empty()) own.parameters.push_back({Type::Ptr});
  for (uint32_t left = own.isVariadic ? random_.below(random_.oneIn(2) ? 20 : 4) : 0; left > 0; --left) {
    const Type type = random_.pick(std::array{Type::I32, Type::I64, Type::F64, Type::F64, Type::Ptr});
    own.extras.push_back(random_.oneIn(6) ? anyStruct() : PassedType{type});
  }
  return own;
}

std::vector<std::string> RandomPrototypes::parametersOf(const Prototype& own) {
  std::vector<std::string> declarations;
  for (const PassedType& passed : own.parameters) {
    const std::string name = fmt::format("given{}", declarations.size());
    declarations.push_back(fmt::format("{}: {}", name, nameOf(passed)));
    if (!passed.isAggregate()) memory_.adopt(name);
  }
  return declarations;
}

std::string RandomPrototypes::placeOf(const Aggregate::Part& part, const std::string& pointer) {
  return code_.nested(Type::Ptr, fmt::format("offset {}, {}", pointer, part.offset));
}

// As integers, which show every bit. Of a vector, the last lane will do.
void RandomPrototypes::printParts(const PassedType& passed, const std::string& pointer) {
  std::vector<std::string> shown;
  for (const auto& [offset, type] : layoutOf(passed).parts) {
    const Type lane = integerOfSameSize(laneTypeOf(type));
    shown.push_back(code_.nested(lane, "read " + placeOf({offset + sizeOf(type) - sizeOf(lane), lane}, pointer)));
  }
  code_.line(fmt::format("print {}", fmt::join(shown, ", ")));
}

void RandomPrototypes::changeAPart(const PassedType& passed, const std::string& pointer) {
  const Aggregate::Part part = random_.pick(layoutOf(passed).parts);
  const std::string place = placeOf(part, pointer);
  code_.line(fmt::format("write {}, {}", place, code_.exactValue(laneTypeOf(part.type))));
}

std::string RandomPrototypes::addSlotFor(const PassedType& passed) {
  std::string name = code_.freshName();
  code_.line(fmt::format("{}.slot = slot {}", name, nameOf(passed)));
  code_.line(fmt::format("{0} = addr {0}.slot", name));
  return name;
}

void RandomPrototypes::readExtras(const Prototype& own, size_t end) {
  for (; extrasRead_ < end; ++extrasRead_) {
    const PassedType& passed = own.extras[extrasRead_];
    if (passed.isAggregate()) {
      const std::string place = addSlotFor(passed);
      code_.line(fmt::format("va_arg extras into ({}: {})", nameOf(passed), place));
      printParts(passed, place);
      continue;
    }
    const std::string name = code_.freshName();
    code_.line(fmt::format("{}: {} = va_arg extras", name, nameOf(passed)));
    code_.line("print " + (isPointer(passed.type) ? code_.nested(Type::I64, "read " + name) : name));
  }
}

// What is left for the ending has to survive whatever the statements do, a deoptimisation included.
void RandomPrototypes::addBeginning(const Prototype& own) {
  for (size_t i = 0; i < own.parameters.size(); ++i) {
    if (own.parameters[i].isAggregate() && random_.oneIn(2))
      changeAPart(own.parameters[i], code_.nested(Type::Ptr, fmt::format("addr given{}", i)));
  }
  if (!own.isVariadic) return;
  code_.line("extras.slot = slot i64[3] unset");
  code_.line("extras = addr extras.slot");
  if (random_.oneIn(4)) return;
  code_.line("va_start extras");
  readExtras(own, random_.below(own.extras.size() + 1));
}

void RandomPrototypes::addEnding(const Prototype& own) {
  for (size_t i = 0; i < own.parameters.size(); ++i) {
    if (own.parameters[i].isAggregate())
      printParts(own.parameters[i], code_.nested(Type::Ptr, fmt::format("addr given{}", i)));
  }
  if (own.isVariadic && extrasRead_ == 0) code_.line("va_start extras");
  readExtras(own, own.extras.size());
}

std::string RandomPrototypes::addResult(const Prototype& own) {
  for (size_t i = 0; i < own.parameters.size(); ++i) {
    if (own.parameters[i] == own.result) return code_.nested(Type::Ptr, fmt::format("addr given{}", i));
  }
  if (random_.oneIn(2)) return memory_.lastingPointer();
  std::string result = addSlotFor(own.result);
  for (int i = 0; i < 3; ++i) changeAPart(own.result, result);
  return result;
}

// The caller's slots are dead by the time that a tail's callee starts.
std::string RandomPrototypes::argumentFor(const PassedType& passed, bool statesType, CallManner manner) {
  if (!isPointer(passed.type)) return code_.exactValue(passed.type);
  const std::string pointer = manner.isTail ? memory_.lastingPointer() : memory_.pointer();
  return passed.isAggregate() && statesType ? fmt::format("({}: {})", nameOf(passed), pointer) : pointer;
}

std::vector<std::string> RandomPrototypes::argumentsFor(const Prototype& callee, CallManner manner) {
  std::vector<std::string> arguments;
  for (const PassedType& passed : callee.parameters)
    arguments.push_back(argumentFor(passed, manner.isIndirect, manner));
  return arguments;
}

std::vector<std::string> RandomPrototypes::extrasFor(const Prototype& callee, CallManner manner) {
  std::vector<std::string> arguments;
  if (callee.isVariadic && manner.isIndirect) arguments.emplace_back("...");
  for (const PassedType& passed : callee.extras) arguments.push_back(argumentFor(passed, true, manner));
  return arguments;
}

}  // namespace spillway::fuzz
