#include "shell/server/server.h"

#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <httplib.h>

#include "core/base/limits.h"
#include "core/base/utf8.h"
#include "shell/server/cpu_run.h"
#include "shell/server/site.h"

namespace spillway::shell {
namespace {

using Status = httplib::StatusCode;

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kRunPath = "/api/run";
constexpr const char* kTokenHeader = "X-Spillway-Token";
constexpr size_t kLargestBody = limits::kLinkSourceBytes;

std::string makeToken() {
  std::random_device entropy;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", entropy(), entropy(), entropy(), entropy());
}

/// Takes as long wherever the first difference is, so that timing gives nothing of the token away.
bool isSameSecret(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  unsigned differences = 0;
  for (size_t i = 0; i < a.size(); ++i) differences |= static_cast<unsigned>(a[i] ^ b[i]);
  return differences == 0;
}

// Any port will do, so that the server can be reached through a forwarded one.
bool isLoopbackHost(std::string_view host) {
  const size_t colon = std::min(host.find(':'), host.size());
  const bool hasPlainPort = host.find_first_not_of("0123456789", colon + 1) == std::string_view::npos;
  return hasPlainPort && (host.substr(0, colon) == kLoopback || equalsIgnoringCase(host.substr(0, colon), "localhost"));
}

bool deny(httplib::Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason + '\n', "text/plain; charset=utf-8");
  return true;
}

}  // namespace

Server::Server(const std::string& siteFolder, std::string base)
    : site_(siteFolder), base_(std::move(base)), token_(makeToken()), http_(std::make_unique<httplib::Server>()) {
  // The library's own choice, SO_REUSEPORT, would let a second server share the port in silence.
  http_->set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  // A refused request's body is never read, so it must not be taken for the next request.
  http_->set_keep_alive_max_count(1);
  http_->set_payload_max_length(kLargestBody);
  http_->set_default_headers(
      {{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "no-referrer"}, {"Cache-Control", "no-cache"}});
  http_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    if (refuses(request, response)) return httplib::Server::HandlerResponse::Handled;
    if (request.method == "POST") return httplib::Server::HandlerResponse::Unhandled;
    sendFile(request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  http_->Post(kRunPath,
              [this](const httplib::Request& request, httplib::Response& response) { runTests(request, response); });
}

Server::~Server() = default;

bool Server::bind(int port) {
  port_ = port == 0 ? http_->bind_to_any_port(kLoopback) : port;
  return port == 0 ? port_ > 0 : http_->bind_to_port(kLoopback, port);
}

std::string Server::address() const { return fmt::format("http://{}:{}/?token={}", kLoopback, port_, token_); }

void Server::run() { http_->listen_after_bind(); }

void Server::stop() {
  http_->wait_until_ready();
  http_->stop();
}

bool Server::refuses(const httplib::Request& request, httplib::Response& response) const {
  const std::string host = request.get_header_value("Host");
  if (!isLoopbackHost(host))
    return deny(response, Status::Forbidden_403, "This server answers only to 127.0.0.1 and localhost.");
  if (request.method == "GET" || request.method == "HEAD") return false;
  if (request.method != "POST" || request.path != kRunPath)
    return deny(response, Status::MethodNotAllowed_405, "There is nothing of the kind here.");
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return deny(response, Status::Forbidden_403, "Only this server's own page may run code.");
  }
  if (!isSameSecret(request.get_header_value(kTokenHeader), token_)) {
    return deny(response, Status::Forbidden_403,
                "The token is missing or stale. Open the address that 'spillway serve' printed.");
  }
  // The library holds only a body with a stated length to its limit.
  if (!request.has_header("Content-Length") || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    return deny(response, Status::LengthRequired_411, "The source must come as it is, with a Content-Length.");
  }
  return false;
}

void Server::sendFile(const httplib::Request& request, httplib::Response& response) const {
  std::optional<SiteFile> file = readSiteFile(site_, request.path, base_);
  if (!file) {
    deny(response, Status::NotFound_404, "The site has no such file.");
    return;
  }
  response.set_content(std::move(file->content), std::string(file->mediaType));
}

void Server::runTests(const httplib::Request& request, httplib::Response& response) {
  const std::unique_lock turn(running_, std::try_to_lock);
  if (!turn) {
    deny(response, Status::TooManyRequests_429, "Another run is under way. Try again when it has ended.");
    return;
  }
  response.set_content(runOnCpu(runner_, decodeText(request.body)), "application/json");
}

}  // namespace spillway::shell
