#include "shell/fuzz/random_idioms.h"

#include <string>

#include <fmt/format.h>

namespace spillway::fuzz {

// Inlined, they leave no code, a choice, a loop from their first line on, more inlined calls, and a guard.
const char* RandomIdioms::helpers() {
  return R"(func first(a: i32, b: i32) -> i32 {
  ret a
}
func either(a: i32, b: i32) -> i32 {
  br a, same, other
same:
  ret a
other:
  b = xor b, 5
  ret b
}
func drain(a: i32, b: i32) -> i32 {
again:
  b = add b, a
  a = ushr a, 9
  br a, again, done
done:
  ret b
}
func both(a: i32, b: i32) -> i32 {
  a = call either(b, a)
  print a
  b = call drain(a, b)
  ret b
}
func hope(a: i32, b: i32) -> i32 {
  low = and a, 3
  guard low, seldom
  ret b
seldom:
  ret a
}

)";
}

void RandomIdioms::addStatement(Type type) {
  using Add = void (RandomIdioms::*)(Type);
  static constexpr Add kIdioms[] = {&RandomIdioms::addCopy, &RandomIdioms::addSwap, &RandomIdioms::addSavedValue,
                                    &RandomIdioms::addChoice};
  if (!isInLoop_ && random_.oneIn(4)) return addCountedLoop();
  if (random_.oneIn(5)) return addCallOfHelper();
  (this->*random_.pick(kIdioms))(type);
}

void RandomIdioms::addCopy(Type type) {
  const std::string source = code_.variable(type);
  code_.line(fmt::format("{} = {}", code_.variable(type), source));
}

void RandomIdioms::addSwap(Type type) {
  const std::string one = code_.variable(type);
  const std::string other = code_.variable(type);
  const std::string saved = code_.freshName();
  code_.line(fmt::format("{} = {}", saved, one));
  code_.line(fmt::format("{} = {}", one, other));
  code_.line(fmt::format("{} = {}", other, saved));
}

// The copy outlives the value's first name.
void RandomIdioms::addSavedValue(Type type) {
  const std::string changed = code_.variable(type);
  const std::string saved = code_.freshName();
  code_.line(fmt::format("{} = {}", saved, changed));
  code_.line(fmt::format("{} = {}", changed, code_.operand(type)));
  code_.addStatement();
  if (isScalar(type)) code_.line(fmt::format("print {}, {}", saved, changed));
  code_.line(fmt::format("{} = {}", code_.variable(type), saved));
}

// Either arm may become a `select`, and one assigns a variable that the other leaves unassigned.
void RandomIdioms::addChoice(Type type) {
  const std::string name = code_.freshName();
  const std::string chosen = code_.variable(type);
  code_.line(fmt::format("br {0}, {1}.then, {1}.else", code_.condition(), name));
  code_.label(name + ".then");
  code_.line(fmt::format("{}: {} = {}", name, nameOf(type), code_.operand(type)));
  code_.line(fmt::format("{} = {}", chosen, name));
  code_.line("jump " + name);
  code_.label(name + ".else");
  if (random_.oneIn(2)) code_.line(fmt::format("{} = {}", chosen, code_.operand(type)));
  code_.label(name);
}

void RandomIdioms::addCallOfHelper() {
  static constexpr const char* kNames[] = {"first", "either", "drain", "both", "hope"};
  const char* callee = random_.pick(kNames);
  const std::string a = code_.operand(Type::I32);
  const std::string b = code_.operand(Type::I32);
  code_.line(fmt::format("{} = call {}({}, {})", code_.variable(Type::I32), callee, a, b));
}

void RandomIdioms::addCountedLoop() {
  const std::string name = code_.freshName();
  const std::string rounds = random_.oneIn(2) ? std::to_string(random_.below(6)) : code_.variable(Type::I32);
  code_.line(fmt::format("{}.rounds = and {}, 7", name, rounds));
  code_.line(name + " = 0");
  code_.label(name);
  code_.line(fmt::format("{0}.more = lt {0}, {0}.rounds", name));
  code_.line(fmt::format("br {0}.more, {0}.body, {0}.done", name));
  code_.label(name + ".body");
  code_.line(fmt::format("{0}.scaled = mul {0}, {1}", name, random_.between(1, 12)));
  code_.line(fmt::format("{0} = add {0}, {1}.scaled", code_.variable(Type::I32), name));
  isInLoop_ = true;
  for (uint32_t left = random_.below(3); left > 0; --left) code_.addStatement();
  isInLoop_ = false;
  if (random_.oneIn(2)) code_.line("print " + name);
  code_.line(fmt::format("{0} = add {0}, 1", name));
  code_.line("jump " + name);
  code_.label(name + ".done");
}

}  // namespace spillway::fuzz
