#include "shell/fuzz/random_memory.h"

#include <array>

#include <fmt/format.h>

#include "shell/fuzz/random_vectors.h"

namespace spillway::fuzz {
namespace {

constexpr uint32_t kTableLength = 3;

// `pick` returns a pointer, `bump` writes where its caller may not see it, and `digest` reads all that is in reach.
constexpr const char* kMemoryHelpers = R"(func pick(c: i32, p: ptr, q: ptr) -> ptr {
  br (and c, 1), second
  ret p
second:
  ret q
}
func bump(p: ptr) {
  write p, (add (i32: read p), 1)
}
func digest(p: ptr) -> i64 noinline {
  total: i64 = 0
  end = offset p, 96
again:
  total = add (mul total, 31), (i64: read p)
  p = offset p, 8
  br (ult p, end), again
  ret total
}

)";

std::string alignmentFor(Random& random) {
  return random.oneIn(3) ? fmt::format(" align {}", 8 << random.below(6)) : "";
}

}  // namespace

std::string RandomMemory::declarations() {
  const auto words = [&](Type type, uint32_t count) {
    std::vector<std::string> items;
    while (items.size() < count) items.push_back(edgeLiteral(type, random_));
    return fmt::format("[{}]", fmt::join(items, ", "));
  };
  data_ = {{"zeros", 128}, {"words", 104}, {"mixed", 112}};
  std::string text = fmt::format("data zeros: i8[128]{}\n", alignmentFor(random_));
  text += fmt::format("data words: i32[26] = {}\n", words(Type::I32, 26));
  text += fmt::format("data mixed: {{i8, f64, i64[12]}} = {{'m', 2.5, {}}}\n", words(Type::I64, 12));
  text += fmt::format("const fixed: i64[12] = {}\n", words(Type::I64, 12));
  text += "const places: ptr[3] = [zeros, (offset words, 5), (offset mixed, 16)]\n";
  text += "data cursor: ptr = (offset zeros, 32)\n\n";
  return text + kMemoryHelpers;
}

void RandomMemory::startFunction() {
  own_.clear();
  blocks_.clear();
  pointers_.clear();
}

RandomMemory::Region RandomMemory::addSlot(const std::string& length, Type element) {
  const std::string name = code_.freshName();
  const bool startsUnset = random_.oneIn(4);
  code_.line(fmt::format("{}.slot = slot {}[{}]{}{}", name, nameOf(element), length, alignmentFor(random_),
                         startsUnset ? " unset" : ""));
  code_.line(fmt::format("{0} = addr {0}.slot", name));
  constexpr uint32_t kSize = kReach + 16;
  if (startsUnset) code_.line(fmt::format("fill {}, {}, {}", name, code_.operand(Type::I8), kSize));
  return {name, kSize};
}

RandomMemory::Region RandomMemory::addBlock() {
  const Region block = {code_.freshName(), kReach + 8 * random_.below(4)};
  if (random_.oneIn(2)) {
    code_.line(fmt::format("{} = call calloc({}, 8)", block.name, block.size / 8));
    return block;
  }
  code_.line(fmt::format("{} = call malloc({})", block.name, block.size));
  code_.line(fmt::format("fill {}, {}, {}", block.name, code_.operand(Type::I8), block.size));
  return block;
}

void RandomMemory::addLocals() {
  for (uint32_t left = random_.below(3); left > 0; --left) {
    if (random_.oneIn(3)) {
      own_.push_back(addBlock());
      blocks_.push_back(own_.back().name);
    } else {
      own_.push_back(addSlot("14", Type::I64));
    }
  }
  for (uint32_t left = random_.between(1, 3); left > 0; --left) {
    const std::string value = ownPointer();
    pointers_.push_back(code_.freshName());
    code_.line(fmt::format("{}: ptr = {}", pointers_.back(), value));
  }
}

std::string RandomMemory::numberUpTo(uint32_t most, Type type) {
  if (random_.oneIn(2))
    return std::to_string(random_.oneIn(2) ? random_.below(most + 1) : random_.below(most / 8 + 1) * 8);
  return code_.nested(type, fmt::format("urem {}, {}", code_.variable(type), most + 1));
}

std::string RandomMemory::pointerInto(const Region& region) {
  if (random_.oneIn(2)) return region.name;
  const Type type = random_.pick(kTypesThat<isInteger>);
  return code_.nested(Type::Ptr, fmt::format("offset {}, {}", region.name, numberUpTo(region.size - kReach, type)));
}

std::string RandomMemory::lastingPointer() {
  if (random_.oneIn(6)) return code_.nested(Type::Ptr, "read " + code_.nested(Type::Ptr, "addr cursor"));
  if (random_.oneIn(5)) {
    const std::string table = code_.nested(Type::Ptr, "addr places");
    const std::string index =
        code_.nested(Type::I64, fmt::format("urem {}, {}", code_.variable(Type::I64), kTableLength));
    const std::string distance = code_.nested(Type::I64, fmt::format("shl {}, 3", index));
    return code_.nested(Type::Ptr, "read " + code_.nested(Type::Ptr, fmt::format("offset {}, {}", table, distance)));
  }
  const Region& region = random_.pick(data_);
  return pointerInto({code_.nested(Type::Ptr, "addr " + region.name), region.size});
}

/// It is good to the end of the function.
std::string RandomMemory::ownPointer() {
  if (!pointers_.empty() && !random_.oneIn(3)) return random_.pick(pointers_);
  return !own_.empty() && !random_.oneIn(3) ? pointerInto(random_.pick(own_)) : lastingPointer();
}

std::string RandomMemory::pointer() {
  return !borrowed_.empty() && random_.oneIn(2) ? random_.pick(borrowed_) : ownPointer();
}

// Most accesses keep to a few places, so that loads and stores meet. Some take the shapes of an array's element.
std::string RandomMemory::placeFor(uint32_t size) {
  std::string base = pointer();
  const auto beyond = [&](const std::string& distance) {
    return code_.nested(Type::Ptr, fmt::format("offset {}, {}", base, distance));
  };
  const uint32_t choice = random_.below(8);
  if (choice < 2) return base;
  if (choice < 5) return beyond(std::to_string(random_.pick(std::array{0, 1, 3, 4, 4, 8, 8, 12, 16})));
  const Type type = random_.pick(kTypesThat<isInteger>);
  if (choice == 5) return beyond(numberUpTo(kReach - size, type));
  const std::string index = code_.nested(type, fmt::format("and {}, 3", code_.variable(type)));
  const std::string scaled = code_.nested(type, fmt::format("mul {}, {}", index, 1 << random_.below(4)));
  if (choice == 6) return beyond(scaled);
  base = beyond("24");
  return beyond(code_.nested(type, "neg " + scaled));
}

std::string RandomMemory::readablePlaceFor(uint32_t size) {
  if (!random_.oneIn(8)) return placeFor(size);
  const std::string constant = code_.nested(Type::Ptr, "addr fixed");
  return code_.nested(Type::Ptr, fmt::format("offset {}, {}", constant, numberUpTo(kReach - size, Type::I32)));
}

void RandomMemory::addStatement() {
  using Add = void (RandomMemory::*)();
  static constexpr Add kFlat[] = {&RandomMemory::addRead,          &RandomMemory::addRead,
                                  &RandomMemory::addWrite,         &RandomMemory::addWrite,
                                  &RandomMemory::addUpdate,        &RandomMemory::addBlockOperation,
                                  &RandomMemory::addPointerChange, &RandomMemory::addPointerQuestion};
  static constexpr Add kNesting[] = {&RandomMemory::addPrivateSlot,   &RandomMemory::addPrivateSlot,
                                     &RandomMemory::addUnsetSlot,     &RandomMemory::addUnsetVariable,
                                     &RandomMemory::addPassingRegion, &RandomMemory::addWalk};
  (this->*(depth_ < 2 && random_.oneIn(4) ? random_.pick(kNesting) : random_.pick(kFlat)))();
}

void RandomMemory::addNested() {
  ++depth_;
  for (uint32_t left = random_.below(4); left > 0; --left) code_.addStatement();
  --depth_;
}

void RandomMemory::addRead() {
  const Type type = code_.anyValueType();
  const std::string place = readablePlaceFor(sizeOf(type));
  const std::string target = code_.variable(type);
  code_.line(fmt::format("{}: {} = read {}{}", target, nameOf(type), qualifier(), place));
}

void RandomMemory::addWrite() {
  const Type type = code_.anyValueType();
  const std::string place = placeFor(sizeOf(type));
  const std::string value = code_.exactValue(type);
  code_.line(fmt::format("write {}{}, {}", qualifier(), place, value));
}

// A place is read again after something that may or may not have changed it.
void RandomMemory::addUpdate() {
  const Type type = random_.pick(kTypesThat<isInteger>);
  const std::string name = code_.freshName();
  code_.line(fmt::format("{}: ptr = {}", name, placeFor(sizeOf(type))));
  code_.line(fmt::format("{0}.old: {1} = read {0}", name, nameOf(type)));
  if (random_.oneIn(2))
    code_.line(fmt::format("write {}, {}", name,
                           code_.nested(type, fmt::format("add {}.old, {}", name, code_.operand(type)))));
  random_.oneIn(3) ? code_.line(fmt::format("call bump({})", placeFor(4))) : addWrite();
  code_.line(fmt::format("print {}.old, {}", name, code_.nested(type, "read " + name)));
}

// The two ranges of a `copy` must be the same or apart.
void RandomMemory::addBlockOperation() {
  constexpr uint32_t kHalf = kReach / 2;
  const Type type = random_.pick(kTypesThat<isInteger>);
  const std::string to = code_.freshName();
  code_.line(fmt::format("{}: ptr = {}", to, pointer()));
  const uint32_t choice = random_.below(5);
  const std::string size = numberUpTo(choice == 0 ? kHalf : kReach, type);
  if (choice == 0)
    return code_.line(
        fmt::format("copy {}, {}, {}", to, code_.nested(Type::Ptr, fmt::format("offset {}, {}", to, kHalf)), size));
  if (choice == 1)
    return code_.line(
        fmt::format("copy {}, {}, {}", to, random_.oneIn(4) ? to : code_.nested(Type::Ptr, "addr fixed"), size));
  if (choice == 2) return code_.line(fmt::format("fill {}, {}, {}", to, code_.operand(Type::I8), size));
  code_.line(fmt::format("{}.slot = slot i8[{}] unset", to, kReach));
  code_.line(fmt::format("{0}.between = addr {0}.slot", to));
  code_.line(fmt::format("copy {}.between, {}, {}", to, pointer(), size));
  code_.line(fmt::format("copy {0}, {0}.between, {1}", to, size));
}

void RandomMemory::addPointerChange() {
  const std::string target = random_.pick(pointers_);
  const uint32_t choice = random_.below(6);
  if (choice == 0) {
    const std::string cursor = code_.nested(Type::Ptr, "addr cursor");
    return code_.line(fmt::format("write {}, {}", cursor, lastingPointer()));
  }
  const std::string one = ownPointer();
  if (choice == 1) return code_.line(fmt::format("{} = {}", target, one));
  if (choice == 2) {
    const std::string number = code_.nested(Type::I64, "bitcast " + one);
    const std::string moved = code_.nested(Type::I64, fmt::format("add {}, 16", number));
    return code_.line(fmt::format("{} = offset {}, -16", target, code_.nested(Type::Ptr, "bitcast " + moved)));
  }
  const std::string other = ownPointer();
  if (choice == 3) return code_.line(fmt::format("{} = select {}, {}, {}", target, code_.condition(), one, other));
  if (choice == 4)
    return code_.line(fmt::format("{} = call pick({}, {}, {})", target, code_.operand(Type::I32), one, other));
  const std::string pair = code_.freshName();
  code_.line(pair + " = slot ptr[2]");
  code_.line(fmt::format("store {}, 0, {}", pair, one));
  code_.line(fmt::format("store {}, 1, {}", pair, other));
  code_.line(fmt::format("{} = load {}, {}", target, pair, numberUpTo(1, Type::I32)));
}

// Only pointers into one object have an order or a distance.
void RandomMemory::addPointerQuestion() {
  const std::string one = code_.freshName();
  code_.line(fmt::format("{}: ptr = {}", one, pointer()));
  if (random_.oneIn(2)) {
    const std::string other = random_.oneIn(5) ? "null" : pointer();
    return code_.line("print " + code_.nested(Type::I32, fmt::format("eq {}, {}", one, other)));
  }
  const std::string other = code_.nested(Type::Ptr, fmt::format("offset {}, {}", one, numberUpTo(kReach, Type::I32)));
  if (random_.oneIn(2)) {
    const char* order = random_.pick(std::array{"ult", "ule", "ugt", "uge", "ne"});
    return code_.line(fmt::format("{} = {} {}, {}", code_.variable(Type::I32), order, one, other));
  }
  const std::array numbers = {code_.nested(Type::I64, "bitcast " + other), code_.nested(Type::I64, "bitcast " + one)};
  code_.line(fmt::format("{} = sub {}, {}", code_.variable(Type::I64), numbers[0], numbers[1]));
}

// A slot that may well become values, although it lives across whatever is nested.
void RandomMemory::addPrivateSlot() {
  const std::string name = code_.freshName();
  const Type type = random_.pick(kTypesThat<isScalar>);
  const uint32_t length = random_.between(1, 4);
  code_.line(fmt::format("{}.slot = slot {}[{}]", name, nameOf(type), length));
  code_.line(fmt::format("{0} = addr {0}.slot", name));
  const auto element = [&] {
    return code_.nested(Type::Ptr, fmt::format("offset {}, {}", name, random_.below(length) * sizeOf(type)));
  };
  const auto addChange = [&] {
    const std::string value = code_.exactValue(type);
    if (random_.oneIn(4)) return code_.line(fmt::format("store {}.slot, {}, {}", name, random_.below(length), value));
    code_.line(fmt::format("write {}, {}", element(), value));
  };
  addChange();
  addNested();
  code_.line(fmt::format("br {}, {}", code_.condition(), name));
  addChange();
  if (sizeOf(type) >= 4 && random_.oneIn(4)) code_.line(fmt::format("call bump({})", element()));
  if (random_.oneIn(6)) code_.line(fmt::format("copy {}, {}, {}", name, pointer(), length * sizeOf(type)));
  addNested();
  code_.label(name);
  const Type seenAs = random_.oneIn(5) ? random_.pick(std::array{Type::I8, integerOfSameSize(type)}) : type;
  code_.line("print " + code_.nested(seenAs, "read " + element()));
  code_.line("print " + code_.nested(type, fmt::format("load {}.slot, {}", name, random_.below(length))));
  if (random_.oneIn(2)) code_.line(fmt::format("release {}.slot", name));
}

// A bit-field is put into a word that is otherwise unset, which is then copied with its padding.
void RandomMemory::addUnsetSlot() {
  const std::string name = code_.freshName();
  const uint32_t shift = random_.below(24);
  for (const char* part : {"first", "second"}) {
    code_.line(fmt::format("{}.{}.slot = slot i32[3] unset", name, part));
    code_.line(fmt::format("{0}.{1} = addr {0}.{1}.slot", name, part));
  }
  code_.line(fmt::format("{0}: i32 = read {0}.first", name));
  code_.line(fmt::format("{0} = and {0}, {1}", name, ~(0xffU << shift)));
  const std::string field = code_.nested(Type::I32, "zext " + code_.variable(Type::I8));
  code_.line(fmt::format("{0} = or {0}, {1}", name, code_.nested(Type::I32, fmt::format("shl {}, {}", field, shift))));
  code_.line(fmt::format("write {0}.first, {0}", name));
  addNested();
  code_.line(fmt::format("copy {0}.second, {0}.first, 12", name));
  const std::string word = code_.nested(Type::I32, fmt::format("read {}.second", name));
  code_.line("print " +
             code_.nested(Type::I8, "narrow " + code_.nested(Type::I32, fmt::format("ushr {}, {}", word, shift))));
}

// It is used only where it has been set, which no compiler need see.
void RandomMemory::addUnsetVariable() {
  const std::string name = code_.freshName();
  const Type type = random_.pick(kTypesThat<isScalar>);
  code_.line(fmt::format("{}: {} = unset", name, nameOf(type)));
  code_.line(fmt::format("{}.skips = and {}, 1", name, code_.variable(Type::I32)));
  code_.line(fmt::format("br {0}.skips, {0}.later", name));
  code_.line(fmt::format("{} = {}", name, code_.operand(type)));
  code_.label(name + ".later");
  addNested();
  code_.line(fmt::format("br {0}.skips, {0}", name));
  code_.line("print " + name);
  code_.label(name);
}

void RandomMemory::lend(const Region& region) {
  const std::string pointer = pointerInto(region);
  borrowed_.push_back(region.name + ".lent");
  code_.line(fmt::format("{}: ptr = {}", borrowed_.back(), pointer));
  addWrite();
  addNested();
  code_.line("print " + code_.nested(Type::I64, fmt::format("call digest({})", borrowed_.back())));
  borrowed_.pop_back();
}

// Memory that ends before its function does.
void RandomMemory::addPassingRegion() {
  if (random_.oneIn(3)) {
    const Region block = addBlock();
    if (random_.oneIn(3))
      code_.line(fmt::format("{0} = call realloc({0}, {1})", block.name, block.size + random_.below(300)));
    lend(block);
    return code_.line(fmt::format("call free({})", block.name));
  }
  const Type counter = random_.pick(kTypesThat<isInteger>);
  const std::string spare = code_.nested(counter, fmt::format("and {}, 63", code_.variable(counter)));
  const Region slot =
      addSlot(random_.oneIn(3) ? "28" : code_.nested(counter, fmt::format("add {}, 28", spare)), Type::I32);
  const std::string length = code_.nested(Type::I32, fmt::format("len {}.slot", slot.name));
  code_.line(fmt::format("store {}.slot, {}, {}", slot.name, numberUpTo(27, Type::I32), length));
  lend(slot);
  if (!random_.oneIn(4)) code_.line(fmt::format("release {}.slot", slot.name));
}

// A loop steps a pointer along, and reads one place in each round that its stores may or may not reach.
void RandomMemory::addWalk() {
  const std::string name = code_.freshName();
  const Type type = random_.pick(kTypesThat<isInteger>);
  const std::string total = code_.variable(type);
  code_.line(fmt::format("{}: ptr = {}", name, pointer()));
  code_.line(fmt::format("{}.still: ptr = {}", name, readablePlaceFor(sizeOf(type))));
  code_.line(fmt::format("{0}.end = offset {0}, {1}", name, sizeOf(type) * random_.between(1, 6)));
  code_.label(name);
  code_.line(
      fmt::format("{0} = add {0}, {1}", total, code_.nested(type, fmt::format("read {}{}.still", qualifier(), name))));
  code_.line(fmt::format("{0} = xor {0}, {1}", total, code_.nested(type, "read " + name)));
  if (random_.oneIn(2)) code_.line(fmt::format("write {}, {}", name, total));
  if (depth_ == 0 && random_.oneIn(3)) addNested();
  code_.line(fmt::format("{0} = offset {0}, {1}", name, sizeOf(type)));
  code_.line(fmt::format("br {}, {}", code_.nested(Type::I32, fmt::format("ne {0}, {0}.end", name)), name));
}

void RandomMemory::addEnding() {
  for (const std::string& each : pointers_) {
    const bool showsAll = random_.oneIn(2);
    code_.line("print " + code_.nested(Type::I64, showsAll ? fmt::format("call digest({})", each) : "read " + each));
  }
  for (const std::string& block : blocks_) code_.line(fmt::format("call free({})", block));
}

}  // namespace spillway::fuzz
