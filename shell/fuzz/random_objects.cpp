#include "shell/fuzz/random_objects.h"

#include <array>

#include <fmt/format.h>

namespace spillway::fuzz {
namespace {

struct ScalarField {
  const char* owner;
  const char* name;
  Type type;
};

constexpr ScalarField kFields[] = {{"Cell", "count", Type::I32}, {"Cell", "total", Type::I64},
                                   {"Cell", "tag", Type::I8},    {"Cell", "ratio", Type::F64},
                                   {"Wide", "small", Type::I16}, {"Wide", "single", Type::F32},
                                   {"Wide", "w0", Type::I64},    {"Wide", "w6", Type::I64}};

constexpr std::array<const char*, 5> kTypes = {"Cell", "Wide", "i32[]", "i8[]", "Cell[]"};

}  // namespace

// Wide is too large to be zeroed by unrolled stores.
std::string RandomObjects::classes() {
  return "class Cell { count: i32, next: Cell, tag: i8, total: i64, ratio: f64, wide: Wide }\n"
         "class Wide { small: i16, owner: Cell, single: f32, numbers: i32[]\n"
         "             w0: i64, w1: i64, w2: i64, w3: i64, w4: i64, w5: i64, w6: i64 }\n\n";
}

// Enough of them, at times, to go on the stack.
std::vector<std::string> RandomObjects::startFunction(bool takesReferences) {
  references_.clear();
  throwsOften_ = takesReferences;
  std::vector<std::string> parameters;
  for (uint32_t count = takesReferences ? random_.below(random_.oneIn(4) ? 9 : 3) : 0; references_.size() < count;) {
    references_.push_back({code_.freshName(), kTypes[references_.size() % kTypes.size()]});
    parameters.push_back(references_.back().name + ": " + references_.back().type);
  }
  return parameters;
}

std::vector<std::string> RandomObjects::argumentsFor(size_t count) {
  std::vector<std::string> arguments;
  while (arguments.size() < count) arguments.push_back(any(kTypes[arguments.size() % kTypes.size()]));
  return arguments;
}

void RandomObjects::addLocals() {
  const size_t count = kTypes.size() + random_.below(random_.oneIn(3) ? 10 : 2);
  while (references_.size() < count) {
    const std::string type = kTypes[references_.size() % kTypes.size()];
    const bool hasElements = type.ends_with("[]");
    const std::string made =
        hasElements ? fmt::format("{}[{}]", type.substr(0, type.size() - 2), random_.between(1, 20)) : type;
    references_.push_back({assign("new " + made), type});
  }
}

std::string RandomObjects::any(const std::string& type) {
  while (true) {
    if (const Reference& each = random_.pick(references_); each.type == type) return each.name;
  }
}

std::string RandomObjects::assign(const std::string& expression) {
  std::string name = code_.freshName();
  code_.line(name + " = " + expression);
  return name;
}

std::string RandomObjects::index(const std::string& array) {
  const std::string number = code_.operand(Type::I32);
  if (random_.oneIn(150)) return number;
  return random_.oneIn(4) ? "0" : assign(fmt::format("urem {}, {}", number, assign("len " + array)));
}

// On both sides of every threshold of the three ways of zeroing.
std::string RandomObjects::length() {
  static constexpr std::array kLengths = {1, 2, 7, 8, 9, 16, 17, 64, 65, 255, 256, 510, 511, 512, 2040, 2041, 2048};
  if (random_.oneIn(2)) return std::to_string(random_.pick(kLengths));
  const std::string number = code_.operand(Type::I32);
  const std::string masked = assign(fmt::format("and {}, {}", number, random_.oneIn(3) ? 4095 : 15));
  return assign(fmt::format("add {}, {}", masked, random_.oneIn(100) ? -20 : 1));
}

void RandomObjects::assignUnlessNull(const std::string& type, const std::string& expression) {
  const std::string target = any(type);
  if (random_.oneIn(100)) return code_.line(target + " = " + expression);
  const std::string found = assign(expression);
  const std::string exists = assign(fmt::format("ne {}, null", found));
  code_.line(fmt::format("{0} = select {1}, {2}, {0}", target, exists, found));
}

void RandomObjects::addStatement() {
  using Add = void (RandomObjects::*)();
  static constexpr Add kFlat[] = {&RandomObjects::addAllocation, &RandomObjects::addFieldAccess,
                                  &RandomObjects::addFieldAccess, &RandomObjects::addLink,
                                  &RandomObjects::addElementAccess};
  static constexpr Add kNesting[] = {&RandomObjects::addLocked,       &RandomObjects::addGuard,
                                     &RandomObjects::addGuard,        &RandomObjects::addThrow,
                                     &RandomObjects::addLocalObjects, &RandomObjects::addLoop};
  if (random_.oneIn(12)) return code_.line(random_.oneIn(8) ? "deopt" : "collect");
  (this->*(depth_ < 3 && random_.oneIn(3) ? random_.pick(kNesting) : random_.pick(kFlat)))();
}

void RandomObjects::addNested() {
  ++depth_;
  for (uint32_t left = random_.below(4); left > 0; --left) code_.addStatement();
  --depth_;
}

void RandomObjects::addAllocation() {
  const Reference target = random_.pick(references_);
  if (random_.oneIn(4)) return code_.line(target.name + " = " + any(target.type));
  if (!target.type.ends_with("[]")) return code_.line(target.name + " = new " + target.type);
  code_.line(fmt::format("{} = new {}[{}]", target.name, target.type.substr(0, target.type.size() - 2), length()));
}

void RandomObjects::addFieldAccess() {
  const ScalarField field = random_.pick(kFields);
  const std::string place = fmt::format("{}, {}", any(field.owner), field.name);
  if (random_.oneIn(3)) return code_.line(fmt::format("{} = get {}", code_.variable(field.type), place));
  std::string stored = code_.operand(field.type);
  if (random_.oneIn(2)) stored = assign(fmt::format("add {}, {}", assign("get " + place), stored));
  code_.line(fmt::format("set {}, {}", place, stored));
}

void RandomObjects::addLink() {
  static constexpr std::array<std::array<const char*, 3>, 4> kLinks = {
      {{"Cell", "next", "Cell"}, {"Cell", "wide", "Wide"}, {"Wide", "owner", "Cell"}, {"Wide", "numbers", "i32[]"}}};
  const auto [owner, field, type] = random_.pick(kLinks);
  const std::string place = fmt::format("{}, {}", any(owner), field);
  if (random_.oneIn(2)) return assignUnlessNull(type, "get " + place);
  code_.line(fmt::format("set {}, {}", place, random_.oneIn(10) ? "null" : any(type)));
}

void RandomObjects::addElementAccess() {
  const Type element = random_.oneIn(2) ? Type::I32 : Type::I8;
  const bool holdsCells = random_.oneIn(3);
  const std::string array = any(holdsCells ? "Cell[]" : fmt::format("{}[]", nameOf(element)));
  const std::string place = fmt::format("{}, {}", array, index(array));
  if (random_.oneIn(2))
    return code_.line(fmt::format("store {}, {}", place, holdsCells ? any("Cell") : code_.operand(element)));
  if (holdsCells) return assignUnlessNull("Cell", "load " + place);
  code_.line(fmt::format("{} = load {}", code_.variable(element), place));
}

// Now and then two paths take different locks, and then meet.
void RandomObjects::addLocked() {
  if (random_.oneIn(4)) {
    const std::string name = code_.freshName();
    code_.line(fmt::format("br {0}, {1}.one, {1}.other", code_.condition(), name));
    code_.label(name + ".one");
    code_.line("lock " + anyReference());
    code_.line(fmt::format("jump {}.held", name));
    code_.label(name + ".other");
    code_.line("lock " + anyReference());
    code_.label(name + ".held");
  } else {
    code_.line("lock " + anyReference());
  }
  addNested();
  code_.line("print " + assign("locked " + anyReference()));
  code_.line("unlock");
}

/// Code that only `label` leads to, and that then joins the rest.
void RandomObjects::addColdPath(const std::string& label, const std::string& firstLine) {
  const std::string rest = code_.freshName();
  code_.line("jump " + rest);
  code_.label(label);
  code_.line(firstLine);
  addNested();
  code_.label(rest);
}

void RandomObjects::addGuard() {
  const std::string name = code_.freshName();
  const std::string number = code_.operand(Type::I64);
  const std::string cell = any("Cell");
  // Most guards hold, or hardly any compiled code would run.
  const std::string holds =
      random_.oneIn(3) ? code_.condition() : assign(fmt::format("ne {}, 77", code_.operand(Type::I32)));
  code_.line(fmt::format("guard {}, {}({}, {})", holds, name, number, cell));
  addColdPath(fmt::format("{0}({0}.n: i64, {1}: Cell)", name, any("Cell")),
              fmt::format("print \"failed\", {}.n", name));
}

void RandomObjects::addThrow() {
  if (!throwsOften_ && !random_.oneIn(10)) return;
  const std::string name = code_.freshName();
  code_.line(fmt::format("br {0}, {1}.throws, {1}", code_.condition(), name));
  code_.label(name + ".throws");
  code_.line("throw " + any(random_.oneIn(8) ? "Wide" : "Cell"));
  code_.label(name);
}

void RandomObjects::addCall(const std::string& text) {
  if (references_.empty() || depth_ >= 3 || random_.oneIn(throwsOften_ ? 2 : 6)) return code_.line(text);
  const std::string name = code_.freshName();
  const std::string type = random_.oneIn(8) ? "Wide" : "Cell";
  code_.line(text + " catch " + name);
  addColdPath(fmt::format("{}({}: {})", name, any(type), type), "print \"caught\"");
}

// Objects that may well not escape: they form a cycle, are locked, and live across whatever is nested.
void RandomObjects::addLocalObjects() {
  const std::string cell = assign("new Cell");
  const std::string wide = assign("new Wide");
  const std::string numbers = assign("new i32[3]");
  code_.line(fmt::format("set {}, wide, {}", cell, wide));
  code_.line(fmt::format("set {}, owner, {}", wide, cell));
  code_.line(fmt::format("set {}, numbers, {}", wide, numbers));
  code_.line(fmt::format("set {}, next, {}", cell, any("Cell")));
  code_.line(fmt::format("store {}, 2, {}", numbers, code_.operand(Type::I32)));
  const bool locks = random_.oneIn(2);
  if (locks) code_.line("lock " + cell);
  addNested();
  const std::string rest = code_.freshName();
  code_.line(fmt::format("br {0}, {1}.changes, {1}", code_.condition(), rest));
  code_.label(rest + ".changes");
  code_.line(fmt::format("set {}, total, {}", cell, code_.operand(Type::I64)));
  if (random_.oneIn(8)) code_.line(any("Cell") + " = " + cell);
  addGuard();
  code_.label(rest);
  const std::string owner = assign(fmt::format("get {}, owner", assign(fmt::format("get {}, wide", cell))));
  const std::array shown = {assign(fmt::format("get {}, total", owner)), assign("locked " + owner),
                            assign(fmt::format("eq {}, {}", owner, cell)),
                            assign(fmt::format("get {}, count", assign(fmt::format("get {}, next", owner)))),
                            assign(fmt::format("load {}, 2", assign(fmt::format("get {}, numbers", wide))))};
  code_.line(fmt::format("print {}", fmt::join(shown, ", ")));
  if (locks) code_.line("unlock");
}

// Counted loops of every usual shape, and some that run just off either end of their array.
void RandomObjects::addLoop() {
  const std::string name = code_.freshName();
  const std::string array = assign(any("i32[]"));
  const std::string length = assign("len " + array);
  const std::string reach = random_.oneIn(3) ? assign(fmt::format("min {}, {}", length, random_.below(12))) : length;
  const std::string bound = random_.oneIn(8) ? std::to_string(random_.below(3)) : reach;
  const bool descends = random_.oneIn(4);
  const bool overruns = random_.oneIn(40);
  const bool testsFirst = !random_.oneIn(4);
  const std::string at = assign(descends ? fmt::format("sub {}, 1", bound) : overruns && random_.oneIn(2) ? "-1" : "0");
  const std::string test = descends ? fmt::format("ge {}, {}", at, overruns ? -1 : 0)
                                    : fmt::format("{} {}, {}",
                                                  overruns           ? "le"
                                                  : random_.oneIn(4) ? "ult"
                                                                     : "lt",
                                                  at, bound);
  const auto addTest = [&] { code_.line(fmt::format("br {0}, {1}.body, {1}.done", assign(test), name)); };

  code_.label(name);
  if (testsFirst) addTest();
  code_.label(name + ".body");
  const std::string total = code_.variable(Type::I32);
  code_.line(fmt::format("{0} = add {0}, {1}", total, assign(fmt::format("load {}, {}", array, at))));
  if (random_.oneIn(2)) addFieldAccess();
  if (random_.oneIn(2)) code_.line(fmt::format("store {}, {}, {}", array, at, code_.operand(Type::I32)));
  if (reach != length && depth_ == 0) addNested();
  code_.line(fmt::format("{0} = {1} {0}, {2}", at, descends ? "sub" : "add", random_.oneIn(4) ? 3 : 1));
  testsFirst ? code_.line("jump " + name) : addTest();
  code_.label(name + ".done");
}

void RandomObjects::addEnding() {
  std::vector<std::string> shown;
  for (const Reference& each : references_) {
    if (random_.oneIn(3)) continue;
    shown.push_back(assign("locked " + each.name));
    if (each.type == "Cell") shown.push_back(assign(fmt::format("get {}, total", each.name)));
    if (each.type == "Wide") shown.push_back(assign(fmt::format("get {}, w6", each.name)));
    if (each.type == "i32[]" || each.type == "i8[]") {
      shown.push_back(
          assign(fmt::format("load {}, {}", each.name, assign(fmt::format("sub {}, 1", assign("len " + each.name))))));
    }
  }
  code_.line(fmt::format("print {}", fmt::join(shown, ", ")));
}

}  // namespace spillway::fuzz
