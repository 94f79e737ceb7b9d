#include "shell/serve/connections.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <future>
#include <list>
#include <system_error>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "shell/system/descriptor.h"

namespace spillway::shell {
namespace {

/// A browser sends the cookies of every program that has ever served on localhost, and keeps up to 720 KiB of them.
constexpr size_t kLargestHead = limits::kMebibyte;
constexpr size_t kMostConnections = 512;

/// A browser opens connections before it needs them, and each would keep a pool's thread waiting.
class ThreadForEach : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> task) override {
    threads_.remove_if([](const std::future<void>& thread) {
      return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (threads_.size() >= kMostConnections) return false;
    try {
      threads_.push_back(std::async(std::launch::async, std::move(task)));
    } catch (const std::system_error&) {
      return false;
    }
    return true;
  }

  void shutdown() override { threads_.clear(); }

 private:
  std::list<std::future<void>> threads_;
};

// We set no cookies, and the library would refuse a request for a long or odd one.
std::string withoutCookies(std::string_view head) {
  constexpr std::string_view kName = "cookie:";
  std::string kept;
  while (!head.empty()) {
    const std::string_view line = head.substr(0, head.find("\r\n") + 2);
    if (!equalsIgnoringCase(line.substr(0, kName.size()), kName)) kept += line;
    head.remove_prefix(line.size());
  }
  return kept;
}

/// The library reads a line of any length, so it is given the head only once that is known to be small. The socket has
/// the library's timeouts.
class Connection : public httplib::Stream {
 public:
  enum class Head : uint8_t { Whole, Unfinished, TooLarge };

  explicit Connection(socket_t socket) : socket_(socket) {}

  Head receiveHead() {
    constexpr std::string_view kEnd = "\r\n\r\n";
    std::array<char, 1 << 14> piece{};
    size_t end = std::string::npos;
    while (end == std::string::npos) {
      if (received_.size() > kLargestHead) return Head::TooLarge;
      const ssize_t count = receive(piece.data(), piece.size());
      if (count <= 0) return Head::Unfinished;
      const size_t searched = received_.size() - std::min(received_.size(), kEnd.size());
      end = received_.append(piece.data(), count).find(kEnd, searched);
    }
    end += kEnd.size();
    received_.replace(0, end, withoutCookies(std::string_view(received_).substr(0, end)));
    return Head::Whole;
  }

  ssize_t read(char* bytes, size_t size) override {
    if (handedOn_ == received_.size()) return receive(bytes, size);
    const size_t count = received_.copy(bytes, size, handedOn_);
    handedOn_ += count;
    return static_cast<ssize_t>(count);
  }

  using Stream::write;
  ssize_t write(const char* bytes, size_t size) override { return send(socket(), bytes, size, 0); }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& ip, int& port) const override { describe(getpeername, ip, port); }
  void get_local_ip_and_port(std::string& ip, int& port) const override { describe(getsockname, ip, port); }
  socket_t socket() const override { return socket_.number(); }

 private:
  // With a timeout, the call fails if the process is suspended meanwhile.
  ssize_t receive(char* bytes, size_t size) const {
    ssize_t count = 0;
    while ((count = recv(socket(), bytes, size, 0)) < 0 && errno == EINTR) continue;
    return count;
  }

  template <class GetName>
  void describe(GetName getName, std::string& ip, int& port) const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getName(socket(), reinterpret_cast<sockaddr*>(&address), &size);
    ip = kLoopback;
    port = ntohs(address.sin_port);
  }

  Descriptor socket_;
  std::string received_;
  size_t handedOn_ = 0;
};

}  // namespace

BoundedServer::BoundedServer() {
  new_task_queue = [] { return new ThreadForEach; };
  // The library's own choice, SO_REUSEPORT, would let a second server share the port in silence.
  set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
}

int BoundedServer::bindLoopback(int port) {
  const int bound = port == 0 ? bind_to_any_port(kLoopback) : bind_to_port(kLoopback, port) ? port : 0;
  if (bound <= 0) {
    // This only clears the library's note of the failure, which would make it refuse every other port.
    stop();
    return 0;
  }
  // The library lets five connections wait, and a sixth would be put off for a second.
  ::listen(svr_sock_, SOMAXCONN);
  return bound;
}

// A refused request's body is never read, so the connection cannot serve another.
bool BoundedServer::process_and_close_socket(socket_t socket) {
  Connection connection(socket);
  const Connection::Head head = connection.receiveHead();
  if (head == Connection::Head::TooLarge)
    connection.write("HTTP/1.1 431 Request Header Fields Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
  if (head != Connection::Head::Whole) return false;
  std::string ip;
  int remotePort = 0;
  int localPort = 0;
  connection.get_remote_ip_and_port(ip, remotePort);
  connection.get_local_ip_and_port(ip, localPort);
  bool isClosed = false;
  return process_request(connection, ip, remotePort, ip, localPort, true, isClosed, nullptr);
}

}  // namespace spillway::shell
