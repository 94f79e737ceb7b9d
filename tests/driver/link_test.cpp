#include "core/driver/link.h"

#include <gmock/gmock.h>

namespace spillway {
namespace {

using testing::HasSubstr;

const std::string kSource = "func f() -> i32 {\n  ret 42 ; é\n}\n";

// Made by another zlib and base64, so that this is a test of the format. Every later version must read it.
const std::string kVersionOne = "https://example.org/a/#v1=eJxLK81LVkjT0FTQtVPINDZSqOZSUChKLVEwMVKwVji8kquWCwCgbAkr";

std::string linkTo(const Link& link) { return *writeLink(link, "https://example.org/a/#old"); }

TEST(Link, ReadsVersionOne) { EXPECT_EQ(readLink(kVersionOne)->source, kSource); }

TEST(Link, KeepsTheSourceAndTheView) {
  for (const std::string& source : {kSource, std::string(), std::string("a"), std::string(1 << 20, ';')}) {
    const std::string text = linkTo({source, {{"panel", "a&b=c d."}, {"step", "41"}}});
    ASSERT_TRUE(text.starts_with("https://example.org/a/#v1="));
    const Result<Link> link = readLink(text);
    ASSERT_TRUE(link) << link.error();
    EXPECT_EQ(link->source, source);
    EXPECT_EQ((*link)["panel"], "a&b=c d.");
    EXPECT_EQ((*link)["absent"], "");
  }
}

TEST(Link, SurvivesChatAndMail) {
  const std::string fragment = kVersionOne.substr(kVersionOne.find('#') + 1);
  for (const std::string& text : {"<" + kVersionOne + ">", "(" + kVersionOne + ").",
                                  kVersionOne.substr(0, 40) + "\r\n" + kVersionOne.substr(40) + "\n", "#" + fragment,
                                  "http://x/%23v1%3D" + fragment.substr(3), kVersionOne + "&unknown"}) {
    ASSERT_TRUE(isLink(text)) << text;
    EXPECT_EQ(readLink(text)->source, kSource) << text;
  }
}

TEST(Link, IsNotSourceText) {
  for (const std::string& text :
       {kSource, "; " + kVersionOne, "# " + kVersionOne, "//" + kVersionOne + "\n" + kSource, std::string("sum.sir")}) {
    EXPECT_FALSE(isLink(text)) << text;
  }
}

TEST(Link, SaysWhenItIsCutShortWhereverThatIs) {
  for (size_t length = kVersionOne.find('#'); length < kVersionOne.size(); ++length) {
    EXPECT_THAT(readLink(kVersionOne.substr(0, length)).error(), HasSubstr("cut short")) << length;
  }
}

TEST(Link, SaysWhenItIsOfALaterVersionOrDamaged) {
  EXPECT_THAT(readLink("http://x/#v2=abc").error(), HasSubstr("later version"));
  EXPECT_THAT(readLink("http://x/#v1=AAAAAAAA").error(), HasSubstr("damaged"));
  EXPECT_THAT(readLink("http://x/#v1=eJ*x").error(), HasSubstr("damaged"));
}

TEST(Link, HoldsItsSourceToTheLimit) {
  EXPECT_THAT(writeLink({std::string((1 << 20) + 1, ' ')}, "").error(), HasSubstr("1 MiB"));
  // After its header, each of these letters is three more runs of 258 zeros.
  EXPECT_THAT(readLink("#v1=eJzswQEBAAAAgJD-r-4ICg" + std::string(20'000, 'A')).error(), HasSubstr("1 MiB"));
}

TEST(Link, KnowsABaseThatOnlyThisMachineHas) {
  for (const char* base : {"http://127.0.0.1:80/", "http://localhost/", "http://[::1]:1/", "file:///a/index.html"})
    EXPECT_TRUE(isLocalBase(base)) << base;
  for (const char* base : {"https://example.org/localhost", "http://127.example.org/", "http://localhost.example.org"})
    EXPECT_FALSE(isLocalBase(base)) << base;
}

}  // namespace
}  // namespace spillway
