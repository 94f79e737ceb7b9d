#pragma once

#include <httplib.h>

namespace spillway::shell {

/// The library's server, with its connections handled so that none can hold up the others or fill the memory. Each has
/// a thread of its own, and one request, whose head is limited.
class BoundedServer : public httplib::Server {
 public:
  BoundedServer();

  /// Port 0 is any free one. Gives the port, or 0 if it cannot be had.
  int bindLoopback(int port);

 private:
  bool process_and_close_socket(socket_t socket) override;
};

constexpr const char* kLoopback = "127.0.0.1";

}  // namespace spillway::shell
