#include "shell/serve/server.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <random>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/markup.h"
#include "core/base/utf8.h"
#include "shell/io/input.h"
#include "shell/serve/browser.h"
#include "shell/serve/connections.h"
#include "shell/serve/cpu_run.h"
#include "shell/serve/site.h"

namespace spillway::shell {
namespace {

using Status = httplib::StatusCode;

constexpr const char* kHtml = "text/html; charset=utf-8";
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
    : site_(siteFolder),
      base_(std::move(base)),
      token_(makeToken()),
      ticketPath_("/open/" + makeToken()),
      http_(std::make_unique<BoundedServer>()) {
  http_->set_file_extension_and_mimetype_mapping("txt", "text/plain; charset=utf-8");
  http_->set_payload_max_length(kLargestBody);
  http_->set_default_headers(
      {{"X-Content-Type-Options", "nosniff"}, {"Referrer-Policy", "no-referrer"}, {"Cache-Control", "no-cache"}});
  http_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    if (refuses(request, response)) return httplib::Server::HandlerResponse::Handled;
    if (request.method == "POST") return httplib::Server::HandlerResponse::Unhandled;
    isSameSecret(request.path, ticketPath_) ? redeemTicket(request, response) : sendFile(request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  http_->Post(kRunPath,
              [this](const httplib::Request& request, httplib::Response& response) { runTests(request, response); });
}

Server::~Server() = default;

bool Server::bind(int port) {
  port_ = http_->bindLoopback(port);
  return port_ != 0;
}

std::string Server::address() const { return fmt::format("http://{}:{}/?token={}", kLoopback, port_, token_); }

std::string Server::ticketTo(std::string target) {
  ticketTarget_ = std::move(target);
  return fmt::format("http://{}:{}{}", kLoopback, port_, ticketPath_);
}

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

// A page does the forwarding, since a source may be too long for a header.
void Server::redeemTicket(const httplib::Request& request, httplib::Response& response) {
  const bool isValid =
      request.method == "GET" && !isFromAnotherUser(request.remote_port, port_) && !isTicketUsed_.exchange(true);
  response.headers.erase("Cache-Control");
  response.set_header("Cache-Control", "no-store");
  response.set_content(fmt::format(R"(<!doctype html><meta http-equiv="refresh" content="0; url={}">)",
                                   isValid ? escapedForMarkup(ticketTarget_) : "/"),
                       kHtml);
}

void Server::sendFile(const httplib::Request& request, httplib::Response& response) const {
  const std::optional<std::filesystem::path> file = findSiteFile(site_, request.path);
  if (!file) {
    deny(response, Status::NotFound_404, "The site has no such file.");
  } else if (file->extension() != ".html" || base_.empty()) {
    response.set_file_content(*file);
  } else if (const Result<std::string> page = readBytes(*file, limits::kSourceBytes)) {
    response.set_content(withBase(*page, base_), kHtml);
  } else {
    deny(response, Status::NotFound_404, page.error());
  }
}

// A client stops a run by hanging up, which a tab that is closed or reloaded does too. Its next request may come
// before that has been noticed, and so waits for its turn.
void Server::runTests(const httplib::Request& request, httplib::Response& response) {
  constexpr auto kBetweenLooks = std::chrono::milliseconds(20);
  const bool isJson = request.get_header_value("Content-Type").starts_with("application/json");
  Result<CpuRequest> wanted =
      isJson ? CpuRequest::fromJson(request.body) : CpuRequest{oneFile(decodeText(request.body))};
  if (!wanted) {
    deny(response, Status::BadRequest_400, wanted.error());
    return;
  }
  std::atomic<bool> isAbandoned = false;
  std::future<std::string> answer = std::async(std::launch::async, [&] {
    const std::lock_guard turn(running_);
    return runOnCpu(runner_, std::move(*wanted), isAbandoned);
  });
  while (answer.wait_for(kBetweenLooks) != std::future_status::ready) {
    if (request.is_connection_closed()) isAbandoned = true;
  }
  response.set_content(answer.get(), "application/json");
}

}  // namespace spillway::shell
