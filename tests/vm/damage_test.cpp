// A program with pointers can overwrite all that the runtime and the debugger read. That is never a fault of ours.

#include <cstdlib>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/engines/call_text.h"
#include "core/inspect/run/heap_view.h"
#include "core/inspect/run/tracer.h"
#include "core/render/trace.h"
#include "shell/hardware/hardware.h"
#include "tests/support/compile.h"

namespace spillway::damage {
namespace {

using Compiled = std::shared_ptr<const front::CompiledSource>;
using testing::HasSubstr;

// Frames of every kind are waiting when the word is written, and each part of the runtime is used afterwards.
constexpr const char* kVandal = R"(options heap=4096 tlab=256 cpu=v2
class Link { next: Link, bytes: i8[] }
class Refusal { code: i32 }
data where: i64 = 0
data what: i64 = 0

func order(a: ptr, b: ptr) -> i32 {
  link = new Link
  place: i64 = read (addr where)
  word: i64 = read (addr what)
  p: ptr = bitcast place
  write volatile p, word
  bytes = new i8[300]
  set link, bytes, bytes
  collect
  print "collected"
  refusal = new Refusal
  throw refusal
}
func sorts(link: Link) -> i32 {
  pair = slot i64[2] align 64
  call qsort((addr pair), 2, 8, (addr order))
  bytes = get link, bytes
  n = len bytes
  ret n
}
func interpreted(link: Link) -> i32 {
  lock link
  deopt
  unlock
  n = call sorts(link)
  ret n
}
func vandal(place: i64, word: i64) -> i32 {
  write (addr where), place
  write (addr what), word
  link = new Link
  bytes = new i8[5]
  set link, bytes, bytes
  set link, next, link
  n = call interpreted(link) catch caught
  ret 0
caught(refusal: Refusal):
  collect
  link = get link, next
  bytes = get link, bytes
  n = len bytes
  ret n
}
)";

Call callOf(const Compiled& compiled, const std::string& text) { return *parseCallText(*compiled, text); }

Call randomDamage(const Compiled& compiled, std::mt19937& random) {
  const guest::Layout& layout = compiled->image()->layout;
  const auto wordNear = [&](uint64_t start, uint32_t words) { return start + 8 * (random() % words); };
  const auto somePlace = [&] {
    const auto part = random() % 4;
    if (part >= 2) return wordNear(layout.stackTop - 400, 50);
    return part == 0 ? wordNear(layout.thread, 14) : wordNear(layout.heap, 16);
  };
  const auto someWord = [&]() -> uint64_t {
    const CodeRecord& code = compiled->recordOf(idAt<FunctionId>(random() % compiled->program().functions.size()));
    switch (random() % 7) {
      case 0:
        return somePlace();
      case 1:
        return layout.code + random() % compiled->image()->bytes.size();
      case 2:
        return layout.code + code.entry;
      case 3:
        return layout.code + code.entry + code.table.safepoints[random() % code.table.safepoints.size()].returnOffset;
      case 4:
        return layout.addressOf(static_cast<RuntimeEntry>(random() % kRuntimeEntryCount));
      default:
        return (uint64_t{random()} << 32 | random()) >> random() % 64;
    }
  };
  const uint64_t place = somePlace();
  return {.function = *compiled->program().functionNamed("vandal"), .arguments = {place, someWord()}};
}

/// Asks of each step what the page's panels do.
void watch(const Compiled& compiled, const Call& call, uint64_t steps) {
  inspect::Debugger debugger(compiled, call);
  for (uint64_t step = 0; step < steps && !debugger.timeline().now().outcome(); ++step) {
    debugger.stepInto(inspect::Stride::Instruction, stepper::Direction::Forwards);
    while (!debugger.work(1000)) continue;
    const inspect::RunState& state = debugger.state();
    const inspect::HeapView heap(debugger);
    render::textOfFrames(state);
    for (size_t i = 0; i < state.activations().size() && i < 8; ++i) {
      if (!state.activations()[i].isInterpreted()) debugger.stackFrameOf(i);
    }
  }
}

TEST(Damage, IsAlwaysTheProgramsOwnTrap) {
  const char* const count = std::getenv("SPILLWAY_SEEDS");
  const int rounds = count != nullptr ? std::stoi(count) : 400;
  const Compiled compiled = testing_support::compile(kVandal);
  const std::string harmless = fmt::format("vandal({}, 0)", compiled->image()->layout.stackTop);
  ASSERT_EQ(testing_support::behaviourOf(Engine::Stepper, compiled, callOf(compiled, harmless)),
            "returned 5\ncollected\n");

  std::mt19937 random(1);
  hardware::Runner runner;
  int trapped = 0;
  for (int round = 0; round < rounds; ++round) {
    const Call call = randomDamage(compiled, random);
    SCOPED_TRACE(describe(*compiled, call));
    const std::optional<Outcome> outcome = Run::start(Engine::Stepper, compiled, call)->advance(20'000);
    if (!outcome) continue;
    ASSERT_NE(outcome->status, Status::Fault) << outcome->message;
    if (outcome->status != Status::Trapped || trapped++ % 8 != 0) continue;
    watch(compiled, call, 400);
    const Outcome onCpu = runner.run(compiled->image(), launchOf(*compiled, call), 0.5);
    ASSERT_NE(onCpu.status, Status::Fault) << onCpu.message;
  }
  EXPECT_GT(trapped, rounds / 10);
}

constexpr const char* kSmash = R"(options cpu=v2
func win() {
  print "won"
  trap
}
func smash(to: ptr) {
  buffer = slot i64[1]
  i: i64 = 0
again:
  write (offset (addr buffer), i), to
  i = add i, 8
  br (lt i, 64), again
}
func hijack(skipped: i64) {
  call smash((offset (addr win), skipped))
}
func calls(f: ptr) {
  call *f()
}
func letters() {
  call smash((ptr: bitcast (i64: 0x4141414141414141)))
}
)";

TEST(Damage, ASmashedReturnAddressIsReturnedTo) {
  const Compiled compiled = testing_support::compile(kSmash);
  for (const Engine engine : {Engine::Stepper, Engine::Native}) {
    if (engine == Engine::Native && hardware::whyUnavailable(Cpu::V2)) continue;
    const Outcome won = testing_support::runToEnd(engine, compiled, callOf(compiled, "hijack(0)"));
    EXPECT_EQ(won.output, "won\n");
    const Call null = callOf(compiled, "calls(null)");
    EXPECT_THAT(describe(*compiled, null, testing_support::runToEnd(engine, compiled, null)),
                HasSubstr("trapped bad_instruction on line 18: it went to 0x0"));
    const Call letters = callOf(compiled, "letters()");
    EXPECT_EQ(describe(*compiled, letters, testing_support::runToEnd(engine, compiled, letters)),
              "trapped bad_instruction on line 13: it went to 0x4141414141414141, but there is no code there");
  }
}

// From a function's entry, its frame is known. From anywhere else it is not, and nothing is better than a guess.
TEST(Damage, TheTraceFollowsOnlyWhereItKnowsTheFrame) {
  const Compiled compiled = testing_support::compile(kSmash);
  const auto lastHeading = [&](const std::string& call) {
    inspect::Tracer tracer(compiled, callOf(compiled, call), {});
    std::string heading;
    while (const std::optional<inspect::RunState> state = tracer.advance(10'000)) heading = render::headingOf(*state);
    return heading;
  };
  EXPECT_THAT(lastHeading("hijack(0)"), HasSubstr("program.sir:4"));
  const uint32_t second = compiled->function(*compiled->program().functionNamed("win")).instructionOffsets[1];
  EXPECT_THAT(lastHeading(fmt::format("hijack({})", second)), HasSubstr("program.sir:13"));
}

}  // namespace
}  // namespace spillway::damage
