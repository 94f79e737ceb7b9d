#include "core/share/link.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/share/link_coding.h"
#include "core/share/link_search.h"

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

std::string wrappedAt(size_t width, std::string_view text, std::string_view quote = "") {
  std::string wrapped;
  for (size_t start = 0; start < text.size(); start += width)
    wrapped += fmt::format("{}{}\r\n", quote, text.substr(start, width));
  return wrapped;
}

std::string withEach(std::string_view piece, std::string_view other, std::string text) {
  for (size_t at = 0; (at = text.find(piece, at)) != std::string::npos; at += other.size())
    text.replace(at, piece.size(), other);
  return text;
}

/// Its payload has a `_` and a `-`.
Link steppedLink() {
  Link link = {kSource, {{"run", "my_f(1, -2)"}, {"step", "41"}}};
  while (linkTo({link.source}).find('_') == std::string::npos || linkTo({link.source}).find('-') == std::string::npos)
    link.source += fmt::format("; {}\n", link.source.size());
  return link;
}

void expectToHold(const std::string& text, const Link& sent) {
  ASSERT_TRUE(holdsLink(text)) << text;
  const Result<Link> link = readLink(text);
  ASSERT_TRUE(link) << link.error() << '\n' << text;
  EXPECT_EQ(link->source, sent.source) << text;
  EXPECT_EQ(link->view, sent.view) << text;
}

TEST(Link, IsFoundInWhatPeopleSend) {
  for (const Link& sent : {steppedLink(), Link{steppedLink().source}}) {
    const std::string link = linkTo(sent);
    for (const char* form :
         {"[@](@)", "[my work](@).", "`@`", "```\n@\n```", "<@|my work>", "<@|@>", "@!", "**@**", "“@”", "(see @)?",
          "Dear Dr Ng; here it is: @\nThanks\nAnn", "Hi,\n\n@ is my answer.\n", "> @\n>\n\nAs above:\n@\n",
          "[InternetShortcut]\r\nURL=@\r\n", "<style>p {margin: 0}</style><p>&nbsp;<a href=\"@\">@</a></p>"})
      expectToHold(withEach("@", link, form), sent);
    expectToHold(withEach("_", "\\_", link), sent);
    expectToHold(withEach("-", "%2d", link), sent);
    for (const char* ampersand : {"&amp;", "&#38;", "&#x26;"})
      expectToHold("<p>" + withEach("&", ampersand, link) + "&emsp;thanks</p>", sent);
    for (const char* unseen : {"=\u00ad", "=\u200b", "=\u2060", "=&#8203;"})
      expectToHold(withEach("=", unseen, link) + "\u202fthanks", sent);
    expectToHold(fmt::format("<{}|{}…>", link, link.substr(0, 40)), sent);
    expectToHold(fmt::format("[{}...]({})", link.substr(0, 40), link), sent);
    expectToHold(withEach("=3D", "=3D=\r\n", withEach("=", "=3D", link)), sent);
  }
  expectToHold("Content-Transfer-Encoding: quoted-printable\n\n" + withEach("#v1=", "#v=\n1=3D", kVersionOne),
               {kSource});
  const Link sent = steppedLink();
  expectToHold("https://filter.example/?url=" + percentEncoded(linkTo(sent)) + "&data=05", sent);
}

TEST(Link, IsOnTheLineThatTheFileHasItOn) {
  const std::vector<FoundLink> links = findLinks("Ann&#10;Lee\n" + linkTo(steppedLink()));
  ASSERT_EQ(links.size(), 1U);
  EXPECT_EQ(links[0].firstLine, 2U);
}

TEST(Link, IsFoundWhereverItsLinesAreWrapped) {
  const Link sent = steppedLink();
  for (size_t width = 2; width < 150; ++width) {
    expectToHold("Hello,\r\n" + wrappedAt(width, linkTo(sent)) + "Thanks\r\n", sent);
    expectToHold("Ann wrote:\n" + wrappedAt(width, linkTo(sent), "> > ") + "> > see you\n", sent);
  }
}

TEST(Link, KeepsBracketsThatWereTypedInItsView) {
  EXPECT_EQ((*readLink("(" + kVersionOne + "&run=f([1, 2], 3))."))["run"], "f([1, 2], 3)");
}

TEST(Link, IsOnlyALinkIfNothingComesBeforeIt) {
  for (const char* form : {"[my work](@)", "`@`", "<@|my work>", "> @", "@!"})
    EXPECT_TRUE(isLink(withEach("@", kVersionOne, form))) << form;
  EXPECT_FALSE(isLink("as in " + kVersionOne));
}

TEST(Link, CountsTheLinksOfAText) {
  const std::string other = linkTo(steppedLink());
  EXPECT_THAT(readLink(kVersionOne + "\n" + other).error(), HasSubstr("there are 2 links"));
  const std::vector<FoundLink> found =
      findLinks(fmt::format("; {0}\n{1}{0}\n{0} {2}", kVersionOne, wrappedAt(20, kVersionOne), other));
  std::vector<std::string> places;
  for (const FoundLink& link : found)
    places.push_back(fmt::format("{}-{}{}", link.firstLine, link.lastLine, link.isInComment ? " comment" : ""));
  EXPECT_THAT(places, testing::ElementsAre("1-1 comment", "2-6", "7-7", "8-8", "8-8"));
}

TEST(Link, EndsInALetterOrADigit) {
  int lengthened = 0;
  for (int i = 0; i < 1000; ++i) {
    const Link sent = {fmt::format("func f{}() {{}} ; {}", i * i, std::string(i % 64, 'a'))};
    const std::string text = linkTo(sent);
    EXPECT_TRUE(isLetterOrDigit(text.back())) << text;
    expectToHold(text, sent);
    lengthened += text.find("#v1=eNoAAAD__") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(lengthened, 0);
  for (const char* value : {"", "f_", "-", "1.", "~", "é"}) {
    const Link sent = {kSource, {{"select", value}}};
    EXPECT_TRUE(isLetterOrDigit(linkTo(sent).back())) << value;
    expectToHold(linkTo(sent), sent);
  }
}

TEST(Link, OpensThoughItEndsInAMark) {
  EXPECT_EQ(readLink("<http://x/#v1=eNpLK81LVkgzNNLQVKiuBQAdYQP_>.")->source, "func f12() {}");
}

TEST(Link, IsNotSourceText) {
  for (const std::string& text :
       {kSource, "; " + kVersionOne, "# " + kVersionOne, "//" + kVersionOne + "\n" + kSource, std::string("sum.sir"),
        "func f() { ; " + kVersionOne + "\n}", "1  FUNC f() {\n2  print \"" + kVersionOne + "\""}) {
    EXPECT_FALSE(isLink(text)) << text;
    EXPECT_FALSE(holdsLink(text)) << text;
  }
}

TEST(Link, SaysWhenItIsCutShortWhereverThatIs) {
  for (size_t length = kVersionOne.find('#'); length < kVersionOne.size(); ++length) {
    EXPECT_THAT(readLink(kVersionOne.substr(0, length)).error(), HasSubstr("cut short")) << length;
  }
  EXPECT_THAT(readLink(kVersionOne.substr(0, 60) + "\nThanks and see you").error(), HasSubstr("cut short"));
}

TEST(Link, SaysWhenItIsOfALaterVersionOrDamaged) {
  EXPECT_THAT(readLink("http://x/#v2=abc").error(), HasSubstr("later version"));
  EXPECT_THAT(readLink("http://x/#v1=AAAAAAAA").error(), HasSubstr("damaged"));
  EXPECT_THAT(readLink("http://x/#v1=eJ*x").error(), HasSubstr("damaged"));
  EXPECT_THAT(readLink(findLinks("http://x/#v1=eJ*x")[0].fragment()).error(), HasSubstr("damaged"));
  EXPECT_THAT(readLink(wrappedAt(30, withEach("Akr", "Akq", kVersionOne))).error(), HasSubstr("damaged"));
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
