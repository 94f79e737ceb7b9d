#include <httplib.h>

#include "core/share/link.h"
#include "shell/io/sharing.h"
#include "shell/serve/server.h"
#include "tests/shell/command_line.h"
#include "tests/shell/process_group.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing_support::ProcessGroup;
using testing_support::waitUntil;

class Serve : public CommandLine {
 protected:
  Serve() { scratch.write("site/index.html", "page"); }

  std::string awaitAddress() const {
    waitUntil([&] { return scratch.read(".err").find("Ctrl-C") != std::string::npos; });
    return scratch.read(".out").substr(0, scratch.read(".out").find('\n'));
  }

  /// A browser that notes its command line, and then stays until it is asked whether it is alive.
  void installBrowser() const {
    for (const char* name : {"bin/xdg-open", "bin/open"}) {
      scratch.write(name,
                    "#!/bin/sh\nprintf %s \"$*\" > t; mv t opened\n"
                    "while test -e opened && ! test -e asked; do sleep 0.02; done\ntouch alive\n");
      std::filesystem::permissions(scratch.path(name), std::filesystem::perms::owner_all);
    }
  }

  void awaitFile(const std::string& name) const {
    waitUntil([&] { return std::filesystem::exists(scratch.path(name)); });
  }
};

TEST_F(Serve, GivesTheBrowserNoSecretAndLeavesItRunning) {
  installBrowser();
  ProcessGroup server(scriptFor("PATH=bin:$PATH DISPLAY=none exec spillway serve a.sir --site site --port 0"));
  const std::string address = awaitAddress();
  awaitFile("opened");
  const std::string opened = scratch.read("opened");
  EXPECT_THAT(opened, AllOf(Not(HasSubstr(address.substr(address.find("token=") + 6, 32))), Not(HasSubstr("v1="))));

  const size_t path = opened.find("/open/");
  httplib::Client browser(opened.substr(0, path));
  EXPECT_THAT(browser.Get(opened.substr(path))->body, HasSubstr(address));
  EXPECT_THAT(browser.Get(opened.substr(path))->body, HasSubstr("url=/\""));

  server.send(SIGINT);
  server.wait();
  scratch.write("asked", "");
  awaitFile("alive");
}

TEST_F(Serve, LeavesTheSolutionOutOfItsLink) {
  scratch.write("l.sir", ";; lesson: One\nfunc one() -> i32 {\nret 0\n}\n;; solution:\n;; - ret 0\n;; + ret 1\n");
  const ProcessGroup server(scriptFor("exec spillway serve l.sir --site site --port 0 --no-open"));
  EXPECT_EQ(readLink(awaitAddress())->source, ";; lesson: One\nfunc one() -> i32 {\nret 0\n}\n");
}

TEST_F(Serve, SaysWhereTheDraftsAreIfItsPortIsTaken) {
  shell::Server other(scratch.path("site"), "");
  if (!other.bind(shell::kUsualPort)) GTEST_SKIP() << "something else has the usual port, and may give it up";
  const ProcessGroup server(scriptFor("exec spillway serve --site site --no-open"));
  EXPECT_THAT(awaitAddress(), Not(HasSubstr(":8642/")));
  EXPECT_THAT(scratch.read(".err"), HasSubstr("drafts are safe at http://127.0.0.1:8642/"));
}

TEST_F(Serve, ReadsItsPortInDecimal) {
  shell::Server other(scratch.path("site"), "");
  ASSERT_TRUE(other.bind(0));
  expectRefusal(fmt::format("spillway serve --site site --no-open --port 0{}", other.port()),
                fmt::format("cannot listen on port {};", other.port()));
  expectRefusal("spillway serve --port 0x2000", "takes a number");
  expectRefusal("spillway serve --port 65536", "at most 65535");
}

TEST_F(Serve, EndsIfItCannotPrintItsAddress) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no full device here";
  const Finished result = sh("spillway serve --site site --port 0 --no-open > /dev/full");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("cannot write the output"));
}

}  // namespace
}  // namespace spillway
