#include "shell/test/reproduction.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/course/handing_out.h"
#include "core/course/lesson.h"
#include "core/course/secrets.h"
#include "core/engines/call_text.h"

namespace spillway::shell {

namespace {

std::string linkOr(const char* otherwise, const Link& link, const TestRequest& request) {
  const Result<std::string> text = writeLink(link, request.base.address());
  return text ? *text : otherwise;
}

/// The program that goes into a link, and the line of the claim in that.
struct Excerpt {
  Sources sources;
  uint64_t line;
};

// A link is soon passed on, so it has a lesson's secrets only if the claim is one of them.
Excerpt excerptFor(const claims::Claim& claim, Sources sources) {
  const FileId file = claim.line.file();
  const std::vector<course::Cut> secrets = course::findSecrets(sources)[file];
  const auto hasClaim = [&](const course::Cut& cut) {
    return cut.span.offset <= claim.span.offset && claim.span.offset < cut.span.end();
  };
  std::string upToClaim = sources[file].text.substr(0, claim.span.offset + 1);
  std::string& first = sources[FileId{}].text;
  if (!course::readLesson(first) || std::any_of(secrets.begin(), secrets.end(), hasClaim)) {
    first = course::withoutSolution(first);
  } else {
    const auto isAbove = [&](const course::Cut& cut) { return cut.span.offset < claim.span.offset; };
    upToClaim =
        course::withCuts(upToClaim, {secrets.begin(), std::partition_point(secrets.begin(), secrets.end(), isAbove)});
    sources = course::handedOut(sources);
  }
  upToClaim = course::withoutSolution(upToClaim);
  return {std::move(sources), linesOf(upToClaim).size()};
}

}  // namespace

std::string asShellWord(std::string_view word) {
  const auto isPlain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_./=:+,-").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain)) return std::string(word);
  return quotedForShell(printable(word));
}

std::string flagsOf(const Intake& intake) {
  std::string flags = intake.language ? fmt::format(" --lang {}", nameOf(*intake.language)) : "";
  for (const std::string& path : intake.others) flags += " --with " + asShellWord(path);
  return flags;
}

Reproduction reproductionOf(const TestRequest& request, const Candidate& candidate,
                            const front::CompiledSource& compilation, const Variation& variation,
                            const claims::Claim& claim, const claims::Test* test, const std::string& failingCall) {
  const std::vector<program::Override> settings = varied(request.conditions.compiler, variation).overrides;
  const Excerpt excerpt = excerptFor(claim, compilation.sources());
  Link link = Link::to(withSettings(excerpt.sources, settings));
  if (test != nullptr) {
    link.view = {{"run", failingCall.empty() ? callTextOf(compilation, test->call) : failingCall}, {"step", "0"}};
  } else {
    link.view = {{"select", claim.functionName + ".0"}};
  }

  // What came from standard input is gone, but a link can hold it.
  const std::string input = candidate.isFile() ? candidate.file : linkOr("-", Link::to(excerpt.sources), request);
  const uint64_t line = candidate.isFile() || input == "-" ? claim.line.number() : excerpt.line;
  std::string command = fmt::format("spillway test {} --filter :{}:", asShellWord(input), line);
  if (candidate.isFile() || input == "-") command += flagsOf(request.intake);
  for (const program::Override& setting : settings)
    command += fmt::format(" --set {}={}", setting.option->name, setting.value);
  if (request.conditions.rules.only) command += fmt::format(" --engine {}", nameOf(*request.conditions.rules.only));
  if (request.conditions.timeoutSeconds != limits::kRunSeconds)
    command += fmt::format(" --timeout {}", request.conditions.timeoutSeconds);
  if (request.conditions.rules.requiredLevel)
    command += fmt::format(" --require-native=v{}", 2 + static_cast<int>(*request.conditions.rules.requiredLevel));
  return {command, linkOr("", link, request)};
}

}  // namespace spillway::shell
