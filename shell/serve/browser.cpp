#include "shell/serve/browser.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;

namespace spillway::shell {
namespace {

#ifdef __APPLE__
constexpr bool kIsMac = true;
#else
constexpr bool kIsMac = false;
#endif

/// Starts a program in a session of its own, which neither Ctrl-C nor the closing of our terminal reaches.
pid_t startDetached(char* const* arguments) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  sigset_t ignoredHere;
  sigemptyset(&ignoredHere);
  for (const int signal : {SIGPIPE, SIGXFSZ}) sigaddset(&ignoredHere, signal);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignoredHere);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error == 0 ? child : 0;
}

}  // namespace

void openBrowser(std::string address) {
  if (!kIsMac && std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  std::string opener = kIsMac ? "open" : "xdg-open";
  const std::array<char*, 3> arguments = {opener.data(), address.data(), nullptr};
  if (const pid_t child = startDetached(arguments.data()))
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
}

bool isFromAnotherUser(int clientPort, int serverPort) {
  std::ifstream four("/proc/net/tcp");
  std::ifstream six("/proc/net/tcp6");
  return isFromAnotherUser(four, clientPort, serverPort, geteuid()) ||
         isFromAnotherUser(six, clientPort, serverPort, geteuid());
}

bool isFromAnotherUser(std::istream& table, int clientPort, int serverPort, uid_t self) {
  constexpr std::string_view kTimeWait = "06";  // such a socket has no owner any more
  enum Column : uint8_t { Local = 1, Remote = 2, State = 3, Owner = 7 };
  for (std::string line; std::getline(table, line);) {
    std::array<std::string, Owner + 1> row;
    std::istringstream words(line);
    for (std::string& word : row) words >> word;
    const bool isClient = row[Local].ends_with(fmt::format(":{:04X}", clientPort)) &&
                          row[Remote].ends_with(fmt::format(":{:04X}", serverPort));
    if (isClient && row[State] != kTimeWait && row[Owner] != std::to_string(self)) return true;
  }
  return false;
}

}  // namespace spillway::shell
