// What `bench` does and says, and never what it measures: the benchmark `timer` holds that to the CPU's manual.

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;

TEST_F(CommandLine, BenchRefusesCallsThatItCannotMake) {
  expectRefusal("spillway bench a.sir", "name the calls to time");
  expectRefusal("spillway bench a.sir half 3", "'half': write a call");
  expectRefusal("spillway bench a.sir 'half(1)' 'hlaf(1)'", "did you mean 'half'?");
  expectRefusal("spillway bench a.sir 'half(1)' --seconds 0", "--seconds takes a number of seconds above 0");
}

TEST_F(CommandLineOnCpu, BenchTimesOnlyWhatReturns) {
  const Finished result = sh("spillway bench a.sir 'divide(6, 3)' 'half(3)' 'divide(1, 0)' --seconds 0.001");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("divide(6, 3) returned 2\n  latency "));
  EXPECT_THAT(result.out, HasSubstr("half(3) against divide(6, 3)\n  latency "));
  EXPECT_THAT(result.out, HasSubstr("trapped div_zero on line 7\n  not timed: it does not return\n"));
  EXPECT_THAT(result.out, testing::Not(HasSubstr("halving")));
}

TEST_F(CommandLineOnCpu, BenchSaysWhenRepetitionsDiffer) {
  scratch.write("b.sir", R"(
data calls: i64 = 0
func count() -> i64 {
  n: i64 = read (addr calls)
  write (addr calls), (add n, 1)
  ret n
}
func clear(a: i32[]) {
  store a, 0, 0
}
)");
  const Finished result = sh("spillway bench b.sir 'count()' 'clear(i32[1])' --seconds 0.001");
  EXPECT_THAT(result.out, HasSubstr("not timed: when repeated, it returns something else"));
  EXPECT_THAT(result.out, HasSubstr("note: each call finds its arrays as the one before has left them"));
}

// A call is timed only if its last repetition returns what its first run did, so every argument must have arrived.
TEST_F(CommandLineOnCpu, BenchRepeatsEveryKindOfCall) {
  scratch.write("b.sir", R"(
class Box { value: i32 }
func many(a: i64, b: i64, c: i64, d: i64, e: i64, f: i64, g: i64, x: f64) -> i64 {
  y: i64 = ftoi x
  a = add a, g
  a = add a, y
  d = mul d, a
  ret d
}
func lanes(v: i32x8, w: i32x8) -> i32 {
  v = mul v, w
  x = extract v, 7
  ret x
}
func churn(n: i32) -> i32 {
  box = new Box
  set box, value, n
  collect
  deopt
  n = get box, value
  ret n
}
)");
  const std::string calls = "'many(1, 2, 3, 4, 5, 6, 7, 8.5)' 'lanes([1,2,3,4,5,6,7,8], [1,2,3,4,5,6,7,8])' 'churn(5)'";
  for (const char* abi : {"sysv", "win64"}) {
    const Finished result = sh(fmt::format("spillway bench b.sir {} --set abi={} --seconds 0.001 --json", calls, abi));
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    const nlohmann::json results = result.json()["results"];
    EXPECT_TRUE(results[0]["against_first"].is_null());
    EXPECT_EQ(results[2]["outcome"], "returned 5");
    EXPECT_EQ(results[2]["timing"]["rounds"], results[0]["timing"]["rounds"]);
    EXPECT_LE(results[1]["timing"]["throughput"]["low"], results[1]["timing"]["throughput"]["high"]);
  }
}

}  // namespace
}  // namespace spillway
