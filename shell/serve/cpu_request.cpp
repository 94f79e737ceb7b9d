#include <nlohmann/json.hpp>

#include "core/base/utf8.h"
#include "shell/serve/cpu_run.h"

namespace spillway::shell {
namespace {

std::optional<std::string> textOfOnlyFile(const nlohmann::json& files) {
  if (!files.is_array() || files.size() != 1) return std::nullopt;
  const auto text = files[0].find("text");
  if (text == files[0].end() || !text->is_string()) return std::nullopt;
  return decodeText(text->get<std::string>());
}

}  // namespace

Result<CpuRequest> CpuRequest::fromJson(std::string_view body) {
  const Failure misfit = {R"(The body must be {"files": [{"text": SOURCE}]}, and may have "pinned" in the same form.)"};
  const nlohmann::json json = nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  std::optional<std::string> source = json.contains("files") ? textOfOnlyFile(json["files"]) : std::nullopt;
  if (!source) return misfit;
  CpuRequest request = {std::move(*source)};
  if (!json.contains("pinned")) return request;
  request.pinned = textOfOnlyFile(json["pinned"]);
  return request.pinned ? Result(std::move(request)) : misfit;
}

}  // namespace spillway::shell
