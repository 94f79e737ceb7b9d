#include "web/model/pin.h"

#include <utility>

#include "core/driver/link.h"

namespace spillway::web {
namespace {

constexpr std::string_view kLinkStart = "#v1=";

}  // namespace

Pin::Pin(std::shared_ptr<const Compilation> compilation) : compilation_(std::move(compilation)) {
  if (const Result<std::string> link = writeLink({compilation_->text()}, ""))
    payload_ = link->substr(kLinkStart.size());
}

std::optional<Pin> Pin::fromPayload(std::string_view payload) {
  Result<Link> link = readLink(std::string(kLinkStart).append(payload));
  if (!link) return std::nullopt;
  std::shared_ptr<const Compilation> compilation = Compilation::of(std::move(link->source));
  if (!compilation->ok()) return std::nullopt;
  return Pin(std::move(compilation));
}

}  // namespace spillway::web
