#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using StoredBril = CommandLine;

TEST_F(StoredBril, StillPassesAsAFileAndAsALink) {
  for (const char* name : {"language.bril", "bril.links"}) {
    const Finished result = sh(fmt::format("spillway test '{}/tests/compatibility/0.5.0/{}' --engine interp --json",
                                           SPILLWAY_SOURCE_DIR, name));
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_EQ(result.json()["passed"], 5) << name;
  }
}

}  // namespace
}  // namespace spillway
