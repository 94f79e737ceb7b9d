#include "tests/bench/shapes.h"

#include <fmt/format.h>

#include "tests/bench/workload.h"

namespace spillway::bench {
namespace {

constexpr std::string_view kHeader = "func work(a: i64, b: i64) -> i64 {\n";
constexpr std::string_view kFooter = "  r = xor a, b\n  ret r\n}\n";

/// Adds a text that has a number of operations, with `{0}` for its number and `{1}` for the next.
void append(Sample& sample, uint32_t operations, std::string_view pattern, uint32_t number = 0) {
  sample.text += fmt::format(fmt::runtime(pattern), number, number + 1);
  sample.operations += operations;
}

Sample diamonds(uint32_t operations) {
  Workload workload = makeWorkload(operations);
  return {std::move(workload.sir), workload.operations};
}

/// A block for each operation.
Sample blocks(uint32_t operations) {
  constexpr std::string_view kDiamond = R"(  c = ult a, b
  br c, then{0}, else{0}
then{0}:
  a = mul a, b
  jump join{0}
else{0}:
  b = xor b, a
join{0}:
)";
  Sample sample = {std::string(kHeader)};
  for (uint32_t number = 0; sample.operations < operations; ++number) append(sample, 3, kDiamond, number);
  sample.text += kFooter;
  return sample;
}

/// One nest, a level deeper for every four operations. The loops share a counter, so what is live stays the same.
Sample loopNest(uint32_t operations) {
  const uint32_t depth = operations / 4;
  Sample sample = {std::string(kHeader)};
  append(sample, 1, "  n = and a, 63\n");
  for (uint32_t level = 0; level < depth; ++level) append(sample, 1, "loop{0}:\n  a = add a, b\n", level);
  for (uint32_t level = depth; level-- > 0;)
    append(sample, 3, "  b = xor b, a\n  n = sub n, 1\n  c = gt n, 0\n  br c, loop{0}, after{0}\nafter{0}:\n", level);
  sample.text += kFooter;
  return sample;
}

/// Functions of ten operations, each of which calls the next.
Sample functions(uint32_t operations) {
  constexpr std::string_view kFunction = R"(func f{0}(a: i64, b: i64) -> i64 {{
  x = mul a, b
  y = ushr x, 7
  x = xor x, y
  y = add a, {0}
  y = or y, 1
  c = ult x, y
  br c, small, large
small:
  x = sub y, x
large:
  r = call f{1}(x, y)
  r = add r, a
  r = xor r, b
  ret r
}}
)";
  Sample sample = {std::string(kHeader)};
  append(sample, 1, "  a = call f0(a, b)\n");
  sample.text += kFooter;
  uint32_t count = 0;
  for (; sample.operations < operations; ++count) append(sample, 10, kFunction, count);
  append(sample, 0, "func f{0}(a: i64, b: i64) -> i64 {{\n  ret a\n}}\n", count);
  return sample;
}

/// An allocation, a call and a guard in every eight operations, with references live across them.
Sample safepoints(uint32_t operations) {
  constexpr std::string_view kLink = R"(  p = new Node
  set p, next, head
  set p, value, a
  b = call mix(head, b)
  head = p
  a = add a, b
  c = ne a, {0}
  guard c, exit
)";
  Sample sample = {std::string(kHeader)};
  append(sample, 1, "  head = new Node\n");
  for (uint32_t number = 0; sample.operations < operations; ++number) append(sample, 8, kLink, number);
  sample.text += "exit:\n";
  sample.text += kFooter;
  sample.text += R"(class Node { value: i64, next: Node }
func mix(p: Node, x: i64) -> i64 noinline {
  value = get p, value
  x = xor x, value
  ret x
}
)";
  return sample;
}

}  // namespace

constinit const std::array<Shape, 5> kShapes = {{{"diamonds", diamonds},
                                                 {"blocks", blocks},
                                                 {"loop_nest", loopNest},
                                                 {"functions", functions},
                                                 {"safepoints", safepoints}}};

}  // namespace spillway::bench
