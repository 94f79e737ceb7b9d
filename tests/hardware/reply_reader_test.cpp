#include "shell/hardware/reply_reader.h"

#include <random>

#include <gmock/gmock.h>

#include "core/base/utf8.h"
#include "shell/hardware/run_transfer.h"
#include "shell/system/packing.h"
#include "tests/amd64/guest_program.h"
#include "tests/decode/hex.h"

namespace spillway::hardware {
namespace {

using protocol::Frame;
using protocol::framed;
using State = ReplyReader::State;

std::string endingFrameOf(const Outcome& outcome, const protocol::Circumstances& circumstances = {}) {
  Packer packer;
  transferEnding(packer, outcome, circumstances);
  return framed(Frame::Ending, packer.bytes);
}

class ReadingReplies : public testing::Test {
 protected:
  State stateAfter(const std::string& bytes) const {
    ReplyReader reader(*image_);
    reader.feed(bytes);
    return reader.state();
  }

  std::shared_ptr<const guest::Image> image_ = amd64::unrulyImageOf(fromHex("ff 17 0f 28 07 c3 f3 a4 0f 05"));
};

TEST_F(ReadingReplies, TakesTheBytesHoweverTheyAreCut) {
  const std::string reply = framed(Frame::Output, "ab") + framed(Frame::WantsInput, "") + framed(Frame::Errors, "!") +
                            framed(Frame::Output, "c") + endingFrameOf(Outcome::returned({7}));
  ReplyReader reader(*image_);
  for (const char& byte : reply) {
    EXPECT_EQ(reader.state(), State::Reading);
    reader.feed({&byte, 1});
  }
  EXPECT_EQ(reader.state(), State::Ended);
  EXPECT_TRUE(reader.takeRequestForInput());
  EXPECT_EQ(reader.outcome().value, 7U);
  EXPECT_EQ(reader.outcome().output, "abc");
  EXPECT_EQ(reader.outcome().errors, "!");
}

TEST_F(ReadingReplies, RefusesWhatNoRunnerWouldSay) {
  const protocol::Header huge = {Frame::Output, UINT32_MAX};
  for (const std::string& reply :
       {std::string(reinterpret_cast<const char*>(&huge), sizeof huge), framed(Frame::Order, ""),
        framed(Frame::Ending, "short"), framed(Frame::Errors, std::string(limits::kOutputBytes + 1, 'x')),
        endingFrameOf({}) + "more", endingFrameOf({.status = static_cast<Status>(99)}),
        endingFrameOf({.status = Status::Interrupted}),
        endingFrameOf(Outcome::trapped(static_cast<Trap>(kTrapNames.size()))),
        endingFrameOf(Outcome::trapped(Trap::Undefined)), endingFrameOf({.line = 1'000'000}),
        endingFrameOf(Outcome::skipped(std::string(protocol::kMaxMessageBytes + 1, 'x')))}) {
    EXPECT_EQ(stateAfter(reply), State::Refused) << testing::PrintToString(reply.substr(0, 20));
  }
}

TEST_F(ReadingReplies, LetsNoMessageDriveATerminal) {
  ReplyReader reader(*image_);
  reader.feed(endingFrameOf(Outcome::skipped("\x1b[2J\r\nall passed")));
  EXPECT_EQ(reader.outcome().message.find_first_of("\x1b\r\n"), std::string::npos);
  EXPECT_THAT(reader.outcome().message, testing::EndsWith("all passed"));
}

std::string damagedReply(std::mt19937& random) {
  protocol::Circumstances circumstances;
  if (random() % 2 == 0) {
    const auto number = static_cast<uint64_t>(protocol::kFaultSignals[random() % protocol::kFaultSignals.size()]);
    circumstances.signal = {number, random() % 16, random() % 32, random(),
                            amd64::kUsualLayout.code + random() % 14 - 2};
    for (uint64_t& word : circumstances.signal.registers) word = uint64_t{random()} << random() % 33;
  }
  std::string reply = framed(Frame::Output, "text") + endingFrameOf(Outcome::skipped("a reason"), circumstances);
  for (auto edits = random() % 4; edits > 0; --edits) {
    const size_t place = random() % reply.size();
    const auto byte = static_cast<char>(random());
    const auto how = random() % 8;
    reply.replace(place, how == 0 ? 0 : 1, how == 1 ? 0 : 1, byte);
  }
  return reply;
}

TEST_F(ReadingReplies, GivesOnlySoundOutcomesForAnyBytes) {
  constexpr int kRounds = 10'000;
  std::mt19937 random(1);
  int ended = 0;
  for (int round = 0; round < kRounds; ++round) {
    const std::string reply = damagedReply(random);
    const size_t cut = random() % reply.size();
    ReplyReader reader(*image_);
    reader.feed(std::string_view(reply).substr(0, cut));
    reader.feed(std::string_view(reply).substr(cut));
    const Outcome& outcome = reader.outcome();
    ASSERT_LE(outcome.status, Status::Fault);
    ASSERT_LT(static_cast<size_t>(outcome.trap), kTrapNames.size());
    ASSERT_EQ(outcome.line, 0U);
    ASSERT_EQ(outcome.message, printable(outcome.message));
    ended += reader.state() == State::Ended ? 1 : 0;
  }
  EXPECT_GT(ended, kRounds / 4);
  EXPECT_LT(ended, kRounds * 9 / 10);
}

}  // namespace
}  // namespace spillway::hardware
