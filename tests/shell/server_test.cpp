#include "shell/serve/server.h"

#include <future>
#include <sstream>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <httplib.h>
#include <nlohmann/json.hpp>

#include "shell/serve/browser.h"
#include "shell/system/descriptor.h"
#include "tests/shell/scratch.h"

namespace spillway::shell {
namespace {

constexpr const char* kProgram = "func f(x: i32) -> i32 { ret x }\ntest f(1) == 1\ntest f(1) == 2\n";

class ServerTest : public testing::Test {
 protected:
  void SetUp() override {
    scratch.write("site/index.html", R"(<meta name="spillway-base" content="">)");
    scratch.write("site/app.wasm", "bytes");
    scratch.write("site-private/notes.txt", "private");
    std::filesystem::create_symlink(scratch.path("site-private/notes.txt"), scratch.path("site/link.txt"));
    ASSERT_TRUE(server.bind(0));
    serving = std::thread([this] { server.run(); });
  }

  void TearDown() override {
    server.stop();
    serving.join();
  }

  httplib::Client client() const {
    httplib::Client result("127.0.0.1", server.port());
    result.set_read_timeout(std::chrono::minutes(1));
    return result;
  }

  httplib::Result post(const std::string& body, httplib::Headers headers = {}) const {
    headers.emplace("X-Spillway-Token", server.token());
    return client().Post("/api/run", headers, body, "text/plain");
  }

  Descriptor connection() const {
    Descriptor client(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(server.port());
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    EXPECT_EQ(connect(client.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    return client;
  }

  testing_support::Scratch scratch;
  Server server{scratch.path("site"), "https://example.org/?a=\"b\""};
  std::thread serving;
};

TEST_F(ServerTest, ServesTheSiteWithItsBaseAndWithoutTheToken) {
  EXPECT_EQ(client().Get("/")->body, R"(<meta name="spillway-base" content="https://example.org/?a=&#34;b&#34;">)");
  EXPECT_EQ(client().Get("/app.wasm")->get_header_value("Content-Type"), "application/wasm");
  EXPECT_THAT(server.address(), testing::MatchesRegex("http://127\\.0\\.0\\.1:[0-9]+/\\?token=[0-9a-f]{32}"));
}

TEST_F(ServerTest, ServesNothingOutsideTheSite) {
  for (const char* path : {"/../site-private/notes.txt", "/%2e%2e/site-private/notes.txt", "/link.txt",
                           "/app.wasm%00.txt", "/missing", "/.."}) {
    EXPECT_EQ(client().Get(path)->status, 404) << path;
  }
}

// Had the page waited for any of them, that one would have been closed by now.
TEST_F(ServerTest, IsNotHeldUpByIdleConnections) {
  std::vector<Descriptor> idle(40);
  for (Descriptor& each : idle) each = connection();
  EXPECT_EQ(client().Get("/")->status, 200);
  char byte = 0;
  EXPECT_EQ(recv(idle[0].number(), &byte, 1, MSG_DONTWAIT), -1);
}

TEST_F(ServerTest, IgnoresOtherProgramsCookies) {
  EXPECT_EQ(client().Get("/", {{"Cookie", "a=" + std::string(700'000, 'b')}})->status, 200);
  EXPECT_EQ(post("", {{"cookie", "a=" + std::string(9000, 'b')}})->status, 200);
}

TEST_F(ServerTest, StopsReadingAnEndlessHeader) {
  const Descriptor client = connection();
  const std::string piece(1 << 16, 'a');
  size_t sent = 0;
  while (sent < (48U << 20) && send(client.number(), piece.data(), piece.size(), 0) > 0) sent += piece.size();
  EXPECT_LT(sent, 48U << 20);
}

TEST(Ticket, IsForTheUserWhoseServerItIs) {
  const auto isForeign = [](int clientPort, uid_t self) {
    std::istringstream table(
        "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode\n"
        "   0: 0100007F:21C2 0100007F:C000 01 00000000:00000000 00:00000000 00000000  1000        0 71\n"
        "   1: 0100007F:C000 0100007F:21C2 01 00000000:00000000 00:00000000 00000000  1001        0 72\n"
        "   2: 0100007F:C001 0100007F:21C2 06 00000000:00000000 03:00000001 00000000     0        0 0\n");
    return isFromAnotherUser(table, clientPort, 0x21c2, self);
  };
  EXPECT_TRUE(isForeign(0xc000, 1000));
  EXPECT_FALSE(isForeign(0xc000, 1001));
  EXPECT_FALSE(isForeign(0xc001, 1000));
}

TEST_F(ServerTest, DoesNotShareItsPortOrItsToken) {
  Server second(scratch.path("site"), "");
  EXPECT_FALSE(second.bind(server.port()));
  EXPECT_TRUE(second.bind(0));
  EXPECT_NE(second.token(), server.token());
}

TEST_F(ServerTest, AnswersOnlyToLoopbackNames) {
  EXPECT_EQ(client().Get("/", {{"Host", "localhost:9"}})->status, 200);
  for (const char* host : {"example.org", "localhost.example.org", "127.0.0.1:80@example.org"}) {
    EXPECT_EQ(client().Get("/", {{"Host", host}})->status, 403) << host;
    EXPECT_EQ(post("", {{"Host", host}})->status, 403) << host;
  }
}

TEST_F(ServerTest, RefusesARunWithoutTheToken) {
  EXPECT_EQ(client().Post("/api/run", "", "text/plain")->status, 403);
  EXPECT_EQ(client().Post("/api/run", {{"X-Spillway-Token", std::string(32, '0')}}, "", "text/plain")->status, 403);
}

TEST_F(ServerTest, RefusesARunFromAnotherOrigin) {
  for (const char* origin : {"https://example.org", "null", "http://127.0.0.1:1"})
    EXPECT_EQ(post("", {{"Origin", origin}})->status, 403) << origin;
  EXPECT_EQ(post("", {{"Origin", "http://127.0.0.1:" + std::to_string(server.port())}})->status, 200);
  EXPECT_EQ(client().Options("/api/run")->status, 405);
}

TEST_F(ServerTest, RefusesABodyThatIsOrMayBeTooLarge) {
  EXPECT_EQ(post(std::string(1 << 20, ' '))->status, 200);
  EXPECT_EQ(post(std::string((1 << 20) + 1, ' '))->status, 413);
  EXPECT_EQ(post("", {{"Transfer-Encoding", "chunked"}})->status, 411);
}

TEST_F(ServerTest, TakesBytesForSourceText) {
  const auto answer = nlohmann::json::parse(post("\x31\xc0\xc3")->body);
  EXPECT_FALSE(answer["diagnostics"].empty());
  EXPECT_TRUE(answer["results"].empty());
}

TEST_F(ServerTest, RunsAndTimesEachTest) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  const auto answer = nlohmann::json::parse(post(kProgram)->body);
  EXPECT_EQ(answer["cpu"], hardware::cpuName());
  EXPECT_EQ(answer["results"][0]["status"], "passed");
  EXPECT_TRUE(answer["results"][0]["nanoseconds_per_call"].is_number());
  EXPECT_TRUE(answer["results"][0]["timing"]["latency"]["cycles"].is_number());
  EXPECT_TRUE(answer["results"][0]["pinned"].is_null());
  EXPECT_EQ(answer["results"][1]["status"], "failed");
  EXPECT_EQ(answer["results"][1]["outcome"], "returned 1");
}

TEST_F(ServerTest, TimesTheSameCallsInAPinnedText) {
  const auto postJson = [&](const std::string& body) {
    return client().Post("/api/run", {{"X-Spillway-Token", server.token()}}, body, "application/json");
  };
  for (const char* body :
       {"{", "[]", R"({"files": []})", R"({"files": [7]})", R"({"files": [{"text": "", "lang": "cobol"}]})",
        R"({"files": [{"text": ""}], "pinned": 1})"})
    EXPECT_EQ(postJson(body)->status, 400) << body;
  EXPECT_EQ(postJson(std::string(500'000, '['))->status, 400);

  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  nlohmann::json request;
  request["files"][0]["text"] = "func f(x: i32) -> i32 { ret x }\nfunc g() {}\ntest f(1) == 1\ntest g()\n";
  request["pinned"][0]["text"] = "func first() {}\nfunc f(x: i32) -> i32 { ret 1 }\n";
  const nlohmann::json results = nlohmann::json::parse(postJson(request.dump())->body)["results"];
  EXPECT_EQ(results[0]["pinned"]["rounds"], results[0]["timing"]["rounds"]);
  EXPECT_TRUE(results[0]["against_pinned"]["throughput"]["distinct"].is_boolean());
  EXPECT_TRUE(results[1]["timing"].is_object());
  EXPECT_TRUE(results[1]["pinned"].is_null());
}

TEST_F(ServerTest, GivesEachOfTwoRequestsItsTurn) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  const auto outcomeOf = [this](int argument) {
    const std::string source = fmt::format("func f(x: i32) -> i32 {{ ret x }}\ntest f({0})\ntest f({0})\n", argument);
    return nlohmann::json::parse(post(source)->body)["results"][1]["outcome"];
  };
  auto first = std::async(std::launch::async, outcomeOf, 1);
  EXPECT_EQ(outcomeOf(2), "returned 2");
  EXPECT_EQ(first.get(), "returned 1");
}

// With only its own half of the connection closed, the client still hears how the run ended.
TEST_F(ServerTest, StopsARunWhoseClientHasHungUp) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  const std::string source = "func spin() {\nagain:\n  jump again\n}\ntest spin()\ntest spin()\n";
  const std::string request =
      fmt::format("POST /api/run HTTP/1.1\r\nHost: localhost\r\nX-Spillway-Token: {}\r\nContent-Length: {}\r\n\r\n{}",
                  server.token(), source.size(), source);
  const Descriptor client = connection();
  ASSERT_EQ(send(client.number(), request.data(), request.size(), 0), std::ssize(request));
  shutdown(client.number(), SHUT_WR);
  std::string answer(4096, ' ');
  recv(client.number(), answer.data(), answer.size(), MSG_WAITALL);
  const auto last = nlohmann::json::parse(answer.substr(answer.find('{')))["results"][1];
  EXPECT_EQ(last["status"], "skipped");
  EXPECT_THAT(last["message"].get<std::string>(), testing::HasSubstr("stopped"));
  EXPECT_EQ(nlohmann::json::parse(post(kProgram)->body)["results"][0]["status"], "passed");
}

}  // namespace
}  // namespace spillway::shell
