#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

#include "shell/hardware/hardware.h"

namespace httplib {
struct Request;
struct Response;
}  // namespace httplib

namespace spillway::shell {

class BoundedServer;

/// Serves the site on loopback, and runs a source's tests on the CPU for it at `POST /api/run`.
///
/// Any page in the user's browser can send requests to loopback, and any user of the machine can connect to it. So the
/// Host must be a loopback name, which defeats DNS rebinding; an Origin must be our own; and a run needs the token,
/// which only the printed address has.
class Server {
 public:
  /// `base` is the public address for the page's links, or empty.
  Server(const std::string& siteFolder, std::string base);
  ~Server();

  /// Port 0 is any free one.
  bool bind(int port);
  int port() const { return port_; }
  const std::string& token() const { return token_; }
  std::string address() const;

  /// An address that gives nothing away, and so can stand on a browser's command line. It leads to `target` once, and
  /// for this user alone. To be called before `run`.
  std::string ticketTo(std::string target);

  /// Serves until stop() is called, from another thread.
  void run();
  void stop();

 private:
  bool refuses(const httplib::Request& request, httplib::Response& response) const;
  void redeemTicket(const httplib::Request& request, httplib::Response& response);
  void sendFile(const httplib::Request& request, httplib::Response& response) const;
  void runTests(const httplib::Request& request, httplib::Response& response);

  std::string site_;
  std::string base_;
  std::string token_;
  int port_ = 0;
  std::string ticketPath_;
  std::string ticketTarget_;
  std::atomic<bool> isTicketUsed_ = false;
  std::unique_ptr<BoundedServer> http_;
  std::mutex running_;  // one run at a time, which also keeps its timings clean
  hardware::Runner runner_;
};

}  // namespace spillway::shell
