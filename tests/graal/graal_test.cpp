#include <map>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/frame/frame_map.h"
#include "core/frame/replay.h"
#include "core/ir/op.h"
#include "core/render/views.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using Fields = std::vector<std::string>;
using testing::HasSubstr;

Fields split(const std::string& text, char separator) {
  Fields fields;
  std::istringstream stream(text);
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

Fields linesOf(const std::string& name) {
  return split(testing_support::readProjectFile("tests/graal/data/" + name), '\n');
}

std::vector<Fields> rowsOf(const std::string& name) {
  std::vector<Fields> rows;
  for (const std::string& line : linesOf(name)) rows.push_back(split(line, '\t'));
  rows.erase(rows.begin());
  return rows;
}

std::string graalsNameOf(NodeSize size) {
  const std::array<std::string, 3> worthless = {"UNSET", "UNKNOWN", "IGNORED"};
  return "SIZE_" + (size < NodeSize::Size0 ? worthless[static_cast<size_t>(size)] : std::to_string(valueOf(size)));
}

NodeSize sizeNamed(const std::string& name) {
  auto size = NodeSize::Unset;
  while (size < NodeSize::Size1024 && graalsNameOf(size) != name)
    size = static_cast<NodeSize>(static_cast<int>(size) + 1);
  return size;
}

NodeSize computeRow(const Fields& row, int64_t argument) {
  const auto count = static_cast<int32_t>(argument);
  return row[0] == "raw" ? nodeSizeFromCount(count) : scaledNodeSize(sizeNamed(row[1]), count);
}

TEST(Graal, KindsMatch) {
  const std::vector<Fields> rows = rowsOf("amd64_kinds.tsv");
  ASSERT_EQ(rows.size(), kKindCount);
  for (size_t i = 0; i < kKindCount; ++i) {
    const auto kind = static_cast<Kind>(i);
    const auto is = [&](RegisterClass registerClass) { return classOf(kind) == registerClass ? "1" : "0"; };
    EXPECT_EQ(rows[i],
              (Fields{std::string(nameOf(kind)), std::to_string(sizeOf(kind)), std::to_string(vectorLength(kind)),
                      std::string(nameOf(infoOf(kind).scalar)), is(RegisterClass::General), is(RegisterClass::Vector),
                      is(RegisterClass::Mask), std::string(1, infoOf(kind).typeCharacter)}));
  }
}

TEST(Graal, EachTypeIsNamedAfterItsKind) {
  for (const Type type : kTypesThat<isNumeric>) {
    const Kind kind = kindOf(type);
    const Kind lane = infoOf(kind).scalar;
    const char* letter = classOf(lane) == RegisterClass::General  ? "i"
                         : classOf(lane) == RegisterClass::Vector ? "f"
                                                                  : "m";
    const std::string lanes = vectorLength(kind) == 1 ? "" : "x" + std::to_string(vectorLength(kind));
    EXPECT_EQ(nameOf(type), letter + std::to_string(8 * sizeOf(lane)) + lanes);
  }
}

TEST(Graal, NodeSizesMatch) {
  const std::vector<Fields> rows = rowsOf("node_size.tsv");
  ASSERT_EQ(rows.size(), 188U);
  for (const Fields& row : rows) {
    if (row[4] == "ASSERT") continue;
    for (int64_t argument = std::stoll(row[2]); argument <= std::stoll(row[3]); ++argument) {
      EXPECT_EQ(graalsNameOf(computeRow(row, argument)), row[4]) << row[0] << " " << row[1] << " " << argument;
    }
  }
}

TEST(GraalDeathTest, NodeSizesRefuseWhatGraalAssertsAgainst) {
  for (const Fields& row : rowsOf("node_size.tsv")) {
    if (row[4] != "ASSERT") continue;
    EXPECT_DEATH(computeRow(row, std::stoll(row[3])), "node size") << row[0] << " " << row[1] << " " << row[3];
  }
}

TEST(Graal, EachOperationHasItsTwinsSize) {
  std::map<std::string, std::string> sizes;
  for (const Fields& row : rowsOf("node_costs.tsv")) sizes[row[0]] = row[1];
  sizes[""] = "SIZE_UNSET";
  for (const OpInfo& info : kOpRows) EXPECT_EQ(graalsNameOf(info.size), sizes[std::string(info.twin)]) << info.name;
}

TEST(Graal, FrameMapsMatch) {
  Fields lines = linesOf("frame_map.jsonl");
  for (const std::string& line : linesOf("frame_map_rounding_derived.jsonl")) lines.push_back(line);
  ASSERT_EQ(lines.size(), 460U);
  for (const std::string& line : lines) {
    const auto recorded = nlohmann::json::parse(line);
    const nlohmann::json question = {{"id", recorded["id"]}, {"cfg", recorded["cfg"]}, {"ops", recorded["ops"]}};
    const Result<std::string> answer = replayFrame(question.dump());
    ASSERT_TRUE(answer) << answer.error();
    EXPECT_EQ(nlohmann::json::parse(*answer), recorded);
  }
}

TEST(FrameMapDeathTest, IsFixedOnceFinished) {
  FrameMap map({});
  EXPECT_DEATH(map.frameSize(), "unfinished");
  ASSERT_FALSE(map.finish());
  EXPECT_DEATH(map.allocateSpillSlot(Kind::Byte), "finished");
  EXPECT_DEATH(map.reserveOutgoing(8), "finished");
}

TEST(FrameMapDeathTest, StartsReferenceMapsThatKnowTheFrame) {
  std::vector<uint32_t> pool;
  FrameMap map({});
  const StackSlot spill = map.allocateSpillSlot(Kind::Qword);
  map.reserveOutgoing(8);
  EXPECT_DEATH(map.startReferenceMap(pool), "unfinished");
  ASSERT_FALSE(map.finish());

  ReferenceMapBuilder builder = map.startReferenceMap(pool);
  for (const int64_t notARoot : {int64_t{0}, map.offsetOf(spill) + 4, map.frameSize()})
    EXPECT_DEATH(builder.addSlot(static_cast<uint32_t>(notARoot)), "a reference must be in") << notARoot;
  for (const StackSlot slot : {StackSlot::incoming(0), spill})
    builder.addSlot(static_cast<uint32_t>(map.offsetOf(slot)));
  EXPECT_THAT(builder.finish().slots.of(pool), testing::ElementsAre(16, 32));
}

TEST(NodeSizes, FollowWhatAnInstructionDoes) {
  const auto compilation = testing_support::compile(
      "options opt=0\nfunc f(a: i32x4, x: i32) {\n b = min a, a\n y = x\n print x\n print x, x, x, x, x\n}");
  EXPECT_THAT(
      textOf(render::View::Costs, *compilation, FunctionId{0}),
      testing::AllOf(testing::ContainsRegex("min +1 of size 2, like ConditionalNode"),
                     testing::ContainsRegex("copy +1 not counted"), testing::ContainsRegex("print +1 of size 2"),
                     testing::ContainsRegex("print +1 of size 8")));
}

TEST(Counters, OfTheGroupAllocationsAddUpToTheObjectsMade) {
  const auto compilation = testing_support::compile(
      "options tlab=4096\nclass A { }\nfunc f() {\n a = new A\n b = new i8[100]\n b = new i8[2048]\n b = new "
      "i8[9000]\n "
      "collect\n deopt\n}");
  const Counters counters = testing_support::runToEnd(Engine::Stepper, compilation, {}).counters;
  EXPECT_THAT(counters, testing::Each(1));
  EXPECT_EQ(kAllocations.totalOf(counters), 4U);
}

TEST(FrameReplay, TreatsMisuseAsBadInput) {
  const auto errorOf = [](const std::string& ops, const std::string& align = "16") {
    return replayFrame(R"({"cfg":{"word":8,"ret":8,"minOut":0,"maxFrame":99,"align":)" + align + R"(},"ops":[)" + ops +
                       "]}")
        .error();
  };
  EXPECT_THAT(errorOf(R"(["spil","BYTE"])"), HasSubstr("did you mean 'spill'"));
  EXPECT_THAT(errorOf(R"(["spill","NIBBLE"])"), HasSubstr("name of a kind"));
  EXPECT_THAT(errorOf(R"(["slots",-1])"), HasSubstr("whole number"));
  EXPECT_THAT(errorOf(R"(["finish"],["rbp"])"), HasSubstr("operation 2: 'rbp' must come before 'finish'"));
  EXPECT_THAT(errorOf(R"(["inArg",0])"), HasSubstr("after 'finish'"));
  EXPECT_THAT(errorOf(R"(["rbp"],["rescue"],["freeRbp"])"), HasSubstr("the only one"));
  EXPECT_THAT(errorOf(R"(["rescue"])"), HasSubstr("lack"));
  EXPECT_THAT(errorOf(R"(["finish"])", "0"), HasSubstr("align"));
  EXPECT_THAT(errorOf(std::string(100'000, '[') + std::string(100'000, ']')), HasSubstr("expected a JSON object"));
}

}  // namespace
}  // namespace spillway
