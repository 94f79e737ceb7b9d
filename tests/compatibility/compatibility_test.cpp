// Each folder here has what one release stored or printed. None of them is ever edited.

#include <set>

#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;

/// The path and type of everything in a JSON value, with the items of an array taken together.
std::set<std::string> shapeOf(const nlohmann::json& whole) {
  std::set<std::string> shape;
  for (std::vector<std::pair<std::string, const nlohmann::json*>> pending = {{"", &whole}}; !pending.empty();) {
    const auto [path, value] = pending.back();
    pending.pop_back();
    shape.insert(path + ": " + value->type_name());
    if (!value->is_structured()) continue;
    for (const auto& item : value->items())
      pending.emplace_back(path + "/" + (value->is_array() ? "*" : item.key()), &item.value());
  }
  return shape;
}

class Release : public CommandLine, public testing::WithParamInterface<const char*> {
 protected:
  Release() {
    std::filesystem::copy(std::string(SPILLWAY_SOURCE_DIR "/tests/compatibility/") + GetParam(), scratch.path());
  }

  nlohmann::json stored(const std::string& name) const { return nlohmann::json::parse(scratch.read(name)); }
};

TEST_P(Release, HasFilesAndLinksThatStillPass) {
  const Finished result = sh("spillway test language.sir shared.links --engine stepper --json");
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_EQ(result.json()["passed"], stored("test.json")["passed"]);
  EXPECT_EQ(sh("head -n 1 shared.links | spillway show - --view source").out, scratch.read("language.sir"));
  EXPECT_EQ(sh("spillway lesson lesson.sir").status, 0);
  EXPECT_THAT(sh("spillway test snapshot.sir").out, HasSubstr("1 passed, 0 failed"));
}

TEST_P(Release, PrintedNoJsonThatIsNowMissing) {
  for (const auto& [name, command] : {std::pair("show.json", "show language.sir"),
                                      {"test.json", "test language.sir shared.links --engine stepper"}}) {
    EXPECT_THAT(shapeOf(sh(fmt::format("spillway {} --json", command)).json()),
                testing::IsSupersetOf(shapeOf(stored(name))));
  }
  const nlohmann::json now = sh("spillway run language.sir greet 7 --engine stepper --json").json();
  for (const char* member : {"engine", "status", "value", "output"}) EXPECT_EQ(now[member], stored("run.json")[member]);
  EXPECT_THAT(shapeOf(now), testing::IsSupersetOf(shapeOf(stored("run.json"))));
}

INSTANTIATE_TEST_SUITE_P(All, Release, testing::Values("0.1.0"));

}  // namespace
}  // namespace spillway
