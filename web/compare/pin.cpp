#include "web/compare/pin.h"

#include <utility>

#include "core/course/handing_out.h"
#include "core/front/compile.h"
#include "core/share/link.h"

namespace spillway::web {
namespace {

constexpr std::string_view kLinkStart = "#v1=";

}  // namespace

Pin::Pin(std::shared_ptr<const front::CompiledSource> compilation) : compilation_(std::move(compilation)) {
  const Result<std::string> link = writeLink(Link::to(course::handedOut(compilation_->sources())), "");
  if (link) payload_ = link->substr(kLinkStart.size());
}

std::optional<Pin> Pin::fromPayload(std::string_view payload) {
  const Result<Link> link = readLink(std::string(kLinkStart).append(payload));
  if (!link) return std::nullopt;
  std::shared_ptr<const front::CompiledSource> compilation = front::compile(link->sources());
  if (!compilation->ok()) return std::nullopt;
  return Pin(std::move(compilation));
}

}  // namespace spillway::web
