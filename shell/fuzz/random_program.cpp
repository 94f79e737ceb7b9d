#include "shell/fuzz/random_program.h"

#include <array>
#include <optional>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/random.h"
#include "core/ir/literal.h"
#include "core/ir/op.h"
#include "core/meta/registers.h"
#include "shell/fuzz/random_idioms.h"
#include "shell/fuzz/random_library.h"
#include "shell/fuzz/random_memory.h"
#include "shell/fuzz/random_objects.h"
#include "shell/fuzz/random_prototypes.h"
#include "shell/fuzz/random_vectors.h"

namespace spillway::fuzz {
namespace {

constexpr bool isNamedArithmetic(Op op) { return isArithmetic(op) && hasName(op); }

constexpr std::array kScalars = {Type::I8, Type::I16, Type::I32, Type::I64, Type::F32, Type::F64};
constexpr std::array kIntegers = {Type::I8, Type::I16, Type::I32, Type::I64};

struct Variable {
  std::string name;
  Type type;
};

struct Array {
  std::string name;
  Type type;
  uint32_t length;
};

struct Callee {
  std::string name;
  std::vector<Type> parameters;
  Type result;
  size_t referenceCount = 0;  // of further parameters
  bool recurses = false;      // then its last parameter says how much deeper it may go
  Prototype raw;              // its pointers, structs and variadic arguments
  bool takesRawFirst = false;
};

using Texts = std::vector<std::string>;

std::string joined(const Texts& texts) { return fmt::format("{}", fmt::join(texts, ", ")); }

void append(Texts& texts, const Texts& more) { texts.insert(texts.end(), more.begin(), more.end()); }

// Every draw is a statement of its own or sits in a braced list, so that a seed means the same under any compiler.
class Generator final : private RandomCode {
 public:
  Generator(uint64_t seed, Features features) : random_(seed), givesHints_(features.hints), nests_(features.nests) {
    if (features.memory)
      prototypes_.emplace(static_cast<RandomCode&>(*this), memory_.emplace(static_cast<RandomCode&>(*this)));
    if (features.idioms) idioms_.emplace(static_cast<RandomCode&>(*this));
    if (features.objects) objects_.emplace(static_cast<RandomCode&>(*this));
    if (!features.vectorsOf) return;
    vectors_.emplace(static_cast<RandomCode&>(*this), *features.vectorsOf);
    text_ = fmt::format("options cpu=v{}\n", 2 + static_cast<int>(*features.vectorsOf));
  }

  std::string generate() {
    if (objects_) text_ += RandomObjects::classes();
    if (idioms_) text_ += RandomIdioms::helpers();
    if (memory_) text_ += prototypes_->declarations() + memory_->declarations() + libraryHelpers(objects_.has_value());
    for (uint32_t left = random_.between(1, 4); left > 0; --left) addFunction(left == 1);
    for (int i = 0; i < 3; ++i) {
      Texts arguments;
      for (const Type type : functions_.back().parameters) arguments.push_back(literal(type));
      text_ += fmt::format("test {}({})\n", functions_.back().name, joined(arguments));
    }
    return std::move(text_);
  }

 private:
  Random& random() override { return random_; }
  std::string freshName() override { return fmt::format("t{}", nextName_++); }
  void label(const std::string& text) override { text_ += text + ":\n"; }

  Type anyType() { return random_.oneIn(3) ? favourite_ : random_.pick(kScalars); }

  Type anyValueType() override { return vectors_ && !random_.oneIn(3) ? random_.pick(vectors_->types()) : anyType(); }

  std::string literal(Type type) {
    if (isVectorOrMask(type)) return edgeLiteral(type, random_);
    static constexpr const char* kFloats[] = {"0.0",     "-0.0",   "1.0",    "-1.5",    "2.5",    "0.1",
                                              "inf",     "-inf",   "nan",    "1e30",    "1e-40",  "0x1p31",
                                              "-0x1p31", "0x1p32", "0x1p63", "-0x1p63", "0x1p64", "0x1.8p63"};
    if (isFloat(type))
      return random_.oneIn(2) ? random_.pick(kFloats) : fmt::format("{}.25", static_cast<int16_t>(random_.bits()));
    const unsigned width = widthOf(type);
    const uint64_t power = uint64_t{1} << random_.below(width);
    const uint64_t choices[] = {0,     1,         ~uint64_t{0}, random_.below(10), random_.below(70),
                                power, power - 1, 0 - power,    signBit(width),    random_.bits()};
    return literalText(random_.pick(choices), type);
  }

  std::string variable(Type type) override {
    std::vector<const Variable*> candidates;
    for (const Variable& each : variables_) {
      if (each.type == type) candidates.push_back(&each);
    }
    return random_.pick(candidates)->name;
  }

  /// Now and then it is freshly computed, which gives instruction selection trees to match.
  std::string value(Type type) {
    if (depth_ >= 3 || !random_.oneIn(3)) return variable(type);
    ++depth_;
    std::string name = nested(type, expression(type));
    --depth_;
    return name;
  }

  std::string operand(Type type) override { return random_.oneIn(4) ? literal(type) : value(type); }

  std::string temporary(Type type, const std::string& expression) {
    std::string name = freshName();
    line(fmt::format("{}: {} = {}", name, nameOf(type), expression));
    return name;
  }

  std::string nested(Type type, const std::string& instruction) override {
    return nests_ && !random_.oneIn(3) ? fmt::format("({}: {})", nameOf(type), instruction)
                                       : temporary(type, instruction);
  }

  void line(const std::string& text) override { text_ += "  " + text + "\n"; }

  static std::string spell(Op op, const Texts& operands) { return fmt::format("{} {}", nameOf(op), joined(operands)); }

  std::string exactValue(Type type) override {
    const std::string name = value(type);
    if (!isFloat(laneTypeOf(type))) return name;
    const std::string isNumber =
        temporary(isVector(type) ? truthVectorOf(type) : Type::I32, spell(Op::Eq, {name, name}));
    return temporary(type, spell(Op::Select, {isNumber, name, isVector(type) ? temporary(type, "splat nan") : "nan"}));
  }

  std::string divisor(Type type) {
    if (isFloat(type) || random_.oneIn(60)) return operand(type);
    const std::string constant = literal(type);
    return constant != "0" && random_.oneIn(2) ? constant : temporary(type, spell(Op::Or, {value(type), "1"}));
  }

  std::string count(Type type) {
    if (random_.oneIn(2)) return value(random_.pick(kIntegers));
    return random_.oneIn(2) ? std::to_string(random_.below(5)) : literal(type);
  }

  std::string condition() override {
    if (random_.oneIn(3)) return value(random_.pick(kIntegers));
    while (true) {
      const Op op = random_.oneIn(6) ? random_.pick(kOpsThat<asksOverflow>) : random_.pick(kOpsThat<isComparison>);
      if (const std::string text = tryOperation(op, Type::I32); !text.empty()) return nested(Type::I32, text);
    }
  }

  std::string index(const Array& array) {
    if (random_.oneIn(150)) return operand(Type::I32);
    if (random_.oneIn(3)) return std::to_string(random_.below(array.length));
    if (random_.oneIn(2))
      return temporary(Type::I32, spell(Op::Urem, {value(Type::I32), std::to_string(array.length)}));
    // The upper half of this one's register is not zero.
    const std::string small = temporary(Type::I64, spell(Op::Urem, {value(Type::I64), std::to_string(array.length)}));
    return temporary(Type::I32, spell(Op::Narrow, {temporary(Type::I64, spell(Op::Or, {small, "0x500000000"}))}));
  }

  /// Nothing if the operation cannot give this type.
  std::string tryOperation(Op op, Type type) {
    const OpInfo& info = infoOf(op);
    if (info.signature == Signature::Special) return "";
    const Type other = anyType();
    if (info.signature == Signature::Conversion) {
      return converts(op, other, type) ? spell(op, {op == Op::Bitcast ? exactValue(other) : value(other)}) : "";
    }
    if (givesTruth(op)) {
      if (type != Type::I32 || !contains(info.domain, other)) return "";
      return random_.oneIn(5) ? spell(op, {literal(other), value(other)}) : spell(op, {value(other), operand(other)});
    }
    if (!contains(info.domain, type)) return "";
    if (op == Op::Select) return spell(op, {condition(), operand(type), operand(type)});
    if (op == Op::Copysign) return spell(op, {operand(type), exactValue(type)});
    if (op == Op::Fma) return spell(op, {operand(type), operand(type), operand(type)});
    if (isDivision(op)) return spell(op, {operand(type), divisor(type)});
    if (info.signature == Signature::Shift) return spell(op, {operand(type), count(type)});
    return info.signature == Signature::Unary ? spell(op, {operand(type)}) : spell(op, {operand(type), operand(type)});
  }

  std::string expression(Type type) {
    static constexpr Op kCommon[] = {Op::Add, Op::Add, Op::Sub, Op::Mul, Op::And, Op::Xor, Op::Shl, Op::Not};
    if (isVectorOrMask(type)) return vectors_->expression(type);
    if (random_.oneIn(10)) return operand(type);
    for (const Array& array : arrays_) {
      if (array.type == type && random_.oneIn(3)) return spell(Op::Load, {array.name, index(array)});
    }
    while (true) {
      const Op op = random_.oneIn(3) ? random_.pick(kCommon) : random_.pick(kOpsThat<isNamedArithmetic>);
      if (std::string text = tryOperation(op, type); !text.empty()) return text;
    }
  }

  void addCall() {
    const Callee& callee = random_.pick(functions_);
    addCall(callee, callee.recurses ? std::to_string(random_.below(4)) : "");
  }

  void addRecursion(const Callee& self) {
    const std::string name = freshName();
    line(fmt::format("br depth, {0}.deeper, {0}", name));
    label(name + ".deeper");
    addCall(self, temporary(Type::I32, "sub depth, 1"));
    label(name);
  }

  // Nothing tells a call through a pointer of what type a literal is.
  std::string calleeAndArguments(const Callee& callee, const std::string& depth, CallManner manner) {
    Texts arguments;
    for (const Type type : callee.parameters) arguments.push_back(manner.isIndirect ? value(type) : operand(type));
    if (objects_) append(arguments, objects_->argumentsFor(callee.referenceCount));
    if (callee.recurses) arguments.push_back(depth);
    if (memory_) {
      const Texts raw = prototypes_->argumentsFor(callee.raw, manner);
      arguments.insert(callee.takesRawFirst ? arguments.begin() : arguments.end(), raw.begin(), raw.end());
      append(arguments, prototypes_->extrasFor(callee.raw, manner));
    }
    return fmt::format("{}({})", manner.isIndirect ? "*" + addressOf(callee) : callee.name, joined(arguments));
  }

  std::string addressOf(const Callee& callee) {
    if (random_.oneIn(2)) return temporary(Type::Ptr, "addr " + callee.name);
    return temporary(Type::Ptr, "read " + nested(Type::Ptr, fmt::format("addr {}.entry", callee.name)));
  }

  void addCall(const Callee& callee, const std::string& depth) {
    const CallManner manner = {.isIndirect = memory_ && random_.oneIn(3)};
    std::string call = "call " + calleeAndArguments(callee, depth, manner);
    if (callee.result != Type::None && (manner.isIndirect || !random_.oneIn(5)))
      call = fmt::format("{}: {} = {}", variable(callee.result), nameOf(callee.result), call);
    const PassedType& given = callee.raw.result;
    const std::string place = given.isAggregate() ? prototypes_->addSlotFor(given) : "";
    if (given.isAggregate()) call += fmt::format(" into ({}: {})", prototypes_->nameOf(given), place);
    objects_ ? objects_->addCall(call) : line(call);
    if (given.isAggregate()) prototypes_->printParts(given, place);
  }

  /// Gives whether some earlier function has the right result for it.
  bool tryTailCall(const Callee& own) {
    for (const Callee& callee : functions_) {
      if (callee.result != own.result || callee.raw.result != own.raw.result || random_.oneIn(4)) continue;
      line("tail " + calleeAndArguments(callee, "1", {.isIndirect = random_.oneIn(3), .isTail = true}));
      return true;
    }
    return false;
  }

  void addStore() {
    const Array& array = random_.pick(arrays_);
    const std::string at = index(array);
    if (random_.oneIn(20)) line(fmt::format("{} = len {}", variable(Type::I32), array.name));
    if (random_.oneIn(2)) return line(spell(Op::Store, {array.name, at, operand(array.type)}));
    const std::string old = temporary(array.type, spell(Op::Load, {array.name, at}));
    const Op change = random_.oneIn(2) ? Op::Add : Op::Sub;
    line(spell(Op::Store, {array.name, at, temporary(array.type, spell(change, {old, operand(array.type)}))}));
  }

  // Some cannot be granted, which is only a warning.
  std::string registerRequest(const Variable& variable) {
    if (!givesHints_ || !random_.oneIn(3) || !askers_.insert(variable.name).second) return "";
    const RegisterClass registerClass = classOf(kindOf(variable.type));
    if (registerClass == RegisterClass::Mask) return fmt::format(" @k{}", random_.below(kMaskRegisterCount));
    const unsigned number = random_.below(kGeneralRegisterCount);
    if (registerClass == RegisterClass::General) return fmt::format(" @{}", nameOf(generalRegister(number)));
    return fmt::format(" @xmm{}", random_.oneIn(4) ? number + 16 : number);
  }

  void addStatement() override {
    if (idioms_ && random_.oneIn(4)) return idioms_->addStatement(random_.pick(variables_).type);
    if (idioms_ && !functions_.empty() && random_.oneIn(8)) return addCall();
    if (!functions_.empty() && random_.oneIn(objects_ ? 9 : 14)) return addCall();
    if (memory_ && random_.oneIn(12)) return addLibraryCall(*this, *memory_);
    if (memory_ && random_.oneIn(3)) return memory_->addStatement();
    if (objects_ && random_.oneIn(2)) return objects_->addStatement();
    if (vectors_ && random_.oneIn(5)) return vectors_->addStatement();
    if (!arrays_.empty() && random_.oneIn(7)) return addStore();
    if (random_.oneIn(15)) return line(spell(Op::Print, {"\"at\"", value(anyType())}));
    const Variable target = random_.pick(variables_);
    const std::string computed = expression(target.type);
    line(fmt::format("{}{} = {}", target.name, registerRequest(target), computed));
  }

  std::string target(size_t block) {
    Texts arguments;
    for (const Variable& parameter : labels_[block]) arguments.push_back(operand(parameter.type));
    return arguments.empty() ? fmt::format("b{}", block) : fmt::format("b{}({})", block, joined(arguments));
  }

  size_t laterThan(size_t block) {
    return random_.oneIn(2) ? block + 1 : block + 1 + random_.below(labels_.size() - block - 1);
  }

  // Some keys lie close together, as for a table, and others anywhere.
  void addSwitchByKeys(const Texts& labels, Type type) {
    const uint64_t start = random_.oneIn(2) ? 0 : *parseLiteral(literal(type), type);
    std::set<uint64_t> keys;
    for (uint32_t left = random_.between(1, 14); left > 0; --left)
      keys.insert(
          zeroExtend(random_.oneIn(4) ? *parseLiteral(literal(type), type) : start + random_.below(12), widthOf(type)));
    Texts cases;
    for (const uint64_t key : keys)
      cases.push_back(fmt::format("{}: {}", literalText(key, type), random_.pick(labels)));
    const auto nearStart = [&] {
      return nested(type,
                    spell(Op::Add, {nested(type, spell(Op::And, {value(type), "15"})), literalText(start, type)}));
    };
    line(fmt::format("switch {}, {}, [{}]", random_.oneIn(3) ? value(type) : nearStart(), labels[0], joined(cases)));
  }

  void addSwitch(size_t block) {
    Texts cases;
    for (uint32_t left = random_.between(1, 8); left > 0; --left) {
      const size_t later = laterThan(block);
      cases.push_back(fmt::format("b{}", labels_[later].empty() ? later : labels_.size() - 1));
    }
    const Type type = random_.pick(kIntegers);
    if (memory_ && random_.oneIn(2)) return addSwitchByKeys(cases, type);
    const std::string selector = random_.oneIn(4) ? value(type) : temporary(type, spell(Op::And, {value(type), "7"}));
    line(fmt::format("switch {}, {}, [{}]", selector, cases[0], joined({cases.begin() + 1, cases.end()})));
  }

  // Every backward jump uses up fuel, so any graph at all comes to an end.
  void addTerminator(size_t block) {
    if (random_.oneIn(3)) {
      line("fuel = sub fuel, 1");
      line(spell(Op::Br, {temporary(Type::I32, "gt fuel, 0"), target(random_.below(block + 1)), target(block + 1)}));
    } else if (random_.oneIn(5)) {
      addSwitch(block);
    } else if (!random_.oneIn(4)) {
      line(spell(Op::Br, {condition(), target(laterThan(block)), target(block + 1)}));
    } else if (!labels_[block + 1].empty() || random_.oneIn(2)) {
      line("jump " + target(block + 1));
    }
  }

  static Texts declarations(const std::vector<Variable>& variables) {
    Texts texts;
    for (const Variable& each : variables) texts.push_back(fmt::format("{}: {}", each.name, nameOf(each.type)));
    return texts;
  }

  // Functions often share a result, so that one can end in a tail call of another.
  void chooseRawPrototype(Callee& callee, bool isTested) {
    memory_->startFunction();
    callee.raw = prototypes_->startFunction(isTested);
    callee.takesRawFirst = random_.oneIn(2);
    if (!functions_.empty() && random_.oneIn(2)) {
      callee.result = functions_.back().result;
      if (!isTested) callee.raw.result = functions_.back().raw.result;
    }
    if (callee.raw.result.isAggregate()) callee.result = Type::None;
  }

  // A test can pass no reference but null.
  Callee addHeader(bool isTested) {
    Callee callee = {fmt::format("f{}", functions_.size()), {}, random_.oneIn(6) ? Type::None : anyValueType()};
    if (memory_) chooseRawPrototype(callee, isTested);
    for (uint32_t left = random_.below(!isShort_ && random_.oneIn(3) ? 22 : 5); left > 0; --left) {
      callee.parameters.push_back(anyValueType());
      variables_.push_back({fmt::format("p{}", left), callee.parameters.back()});
    }
    std::string result = callee.result == Type::None ? "" : fmt::format(" -> {}", nameOf(callee.result));
    if (callee.raw.result.isAggregate()) result = " -> " + prototypes_->nameOf(callee.raw.result);
    Texts parameters = declarations(variables_);
    if (objects_) append(parameters, objects_->startFunction(!isTested));
    callee.referenceCount = parameters.size() - variables_.size();
    callee.recurses = isShort_ && !isTested && random_.oneIn(3);
    if (callee.recurses) parameters.emplace_back("depth: i32");
    if (memory_) {
      const Texts raw = prototypes_->parametersOf(callee.raw);
      parameters.insert(callee.takesRawFirst ? parameters.begin() : parameters.end(), raw.begin(), raw.end());
      if (callee.raw.isVariadic) parameters.emplace_back("...");
      text_ += fmt::format("const {0}.entry: ptr = {0}\n", callee.name);
    }
    const char* inlining = givesHints_ ? random_.pick(std::array{"", " inline", " noinline"}) : "";
    text_ += fmt::format("func {}({}){}{} {{\n", callee.name, joined(parameters), result, inlining);
    return callee;
  }

  void addLocals() {
    for (const Type type : kScalars) variables_.push_back({temporary(type, literal(type)), type});
    if (vectors_) {
      for (const Type type : vectors_->types()) variables_.push_back({temporary(type, literal(type)), type});
      vectors_->addArrays();
    }
    for (uint32_t left = random_.below(!isShort_ && random_.oneIn(2) ? 30 : 4); left > 0; --left) {
      const Type type = anyValueType();
      variables_.push_back({temporary(type, expression(type)), type});
    }
    for (uint32_t left = random_.below(3); left > 0; --left) {
      arrays_.push_back({fmt::format("a{}", left), anyType(), random_.between(1, random_.oneIn(6) ? 120 : 9)});
      line(fmt::format("{} = slot {}[{}]", arrays_.back().name, nameOf(arrays_.back().type), arrays_.back().length));
    }
    if (objects_) objects_->addLocals();
    if (memory_) memory_->addLocals();
    line(fmt::format("fuel = {}", random_.between(1, 7)));
  }

  void chooseLabels() {
    labels_.assign(random_.between(1, isShort_ ? 2 : 10), {});
    for (size_t block = 0; block + 1 < labels_.size(); ++block) {
      if (!random_.oneIn(3)) continue;
      for (const Variable& each : variables_) {
        if (random_.oneIn(3)) labels_[block].push_back(each);
      }
    }
  }

  void addEnding(const Callee& own) {
    Texts shown;
    for (const Variable& each : variables_) {
      if (random_.oneIn(3)) continue;
      isScalar(each.type) ? shown.push_back(each.name) : vectors_->print(each.name, each.type);
    }
    line(spell(Op::Print, shown));
    if (objects_) objects_->addEnding();
    if (memory_) {
      prototypes_->addEnding(own.raw);
      memory_->addEnding();
      if (random_.oneIn(2) && tryTailCall(own)) return;
    }
    if (own.raw.result.isAggregate()) return line("ret " + prototypes_->addResult(own.raw));
    line(own.result == Type::None ? "ret" : "ret " + operand(own.result));
  }

  void addFunction(bool isTested) {
    variables_.clear();
    arrays_.clear();
    askers_.clear();
    favourite_ = random_.pick(kScalars);
    isShort_ = idioms_ && !random_.oneIn(isTested ? 2 : 5);
    Callee callee = addHeader(isTested);
    addLocals();
    if (memory_) prototypes_->addBeginning(callee.raw);
    chooseLabels();
    line("jump " + target(0));
    for (size_t block = 0; block < labels_.size(); ++block) {
      text_ += labels_[block].empty() ? fmt::format("b{}:\n", block)
                                      : fmt::format("b{}({}):\n", block, joined(declarations(labels_[block])));
      for (uint32_t left = random_.below(isShort_ && !isTested ? 4 : 8); left > 0; --left) addStatement();
      if (block + 1 < labels_.size()) addTerminator(block);
    }
    for (uint32_t left = callee.recurses ? random_.between(1, 2) : 0; left > 0; --left) addRecursion(callee);
    addEnding(callee);
    text_ += "}\n\n";
    functions_.push_back(std::move(callee));
  }

  Random random_;
  bool givesHints_;
  bool nests_;
  bool isShort_ = false;  // the present function, so that it may well be inlined
  std::optional<RandomIdioms> idioms_;
  std::optional<RandomObjects> objects_;
  std::optional<RandomVectors> vectors_;
  std::optional<RandomMemory> memory_;
  std::optional<RandomPrototypes> prototypes_;  // just when there is memory
  std::string text_;
  std::vector<Callee> functions_;
  std::vector<Variable> variables_;
  std::vector<Array> arrays_;
  std::set<std::string> askers_;
  std::vector<std::vector<Variable>> labels_;
  Type favourite_ = Type::I32;
  uint32_t nextName_ = 0;
  int depth_ = 0;
};

}  // namespace

std::string randomProgram(uint64_t seed, Features features) { return Generator(seed, features).generate(); }

std::string randomOptions(uint64_t seed) {
  Random random(~seed);
  const auto either = [&](const char* usual, const char* other, uint32_t rarity) {
    return random.oneIn(rarity) ? other : usual;
  };
  const Texts settings = {random.pick(std::array{"opt=0", "opt=1", "opt=2", "opt=2"}),
                          either("cpu=v3", "cpu=v2", 2),
                          either("abi=sysv", "abi=win64", 2),
                          either("frame_pointer=off", "frame_pointer=on", 3),
                          either("locals=registers", "locals=stack", 5),
                          random.pick(std::array{"regs=3", "regs=4", "regs=5", "regs=10", "regs=all", "regs=all"}),
                          either("allocator=linear", "allocator=colouring", 2)};
  return fmt::format("options {}\n", fmt::join(settings, " "));
}

std::string randomCase(uint64_t seed) {
  Random random(seed ^ 0x5eed);
  Features features = {.objects = random.oneIn(2), .hints = random.oneIn(6)};
  if (random.oneIn(4)) features.vectorsOf = random.pick(std::array{Cpu::V2, Cpu::V3, Cpu::V4});
  const char* runtime =
      random.pick(std::array{"stress=none", "stress=none", "stress=gc", "stress=deopt", "tlab=100 heap=400000"});
  const char* level = random.oneIn(20) ? " cpu=v4" : "";
  features.idioms = !random.oneIn(3);
  features.hints |= features.idioms && random.oneIn(3);
  features.memory = !random.oneIn(3);
  features.nests = random.oneIn(3);
  return fmt::format("{}options {}{}\n{}", randomOptions(seed), runtime, level, randomProgram(seed, features));
}

}  // namespace spillway::fuzz
