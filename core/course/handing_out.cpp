#include "core/course/handing_out.h"

#include <algorithm>
#include <initializer_list>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/course/items.h"
#include "core/course/lesson.h"
#include "core/course/secrets.h"
#include "core/engines/call_text.h"
#include "core/front/source/claim_comments.h"

namespace spillway::course {
namespace {

uint64_t offsetAfterCuts(uint64_t offset, const std::vector<Cut>& cuts) {
  uint64_t shifted = offset;
  for (const Cut& cut : cuts) {
    if (cut.span.offset >= offset) break;
    shifted -= std::min<uint64_t>(cut.span.end(), offset) - cut.span.offset;
    if (cut.span.end() <= offset) shifted += cut.replacement.size();
  }
  return shifted;
}

std::vector<uint64_t> startsOfLines(std::string_view text) {
  std::vector<uint64_t> starts;
  for (const std::string_view line : linesOf(text)) starts.push_back(static_cast<uint64_t>(line.data() - text.data()));
  return starts;
}

/// Those of one file, which are written after `prefix`.
std::string shiftedBreakpoints(std::string_view breakpoints, const std::string& prefix, std::string_view source,
                               std::string_view abridged, const std::vector<Cut>& cuts) {
  const std::vector<uint64_t> before = startsOfLines(source);
  const std::vector<uint64_t> after = startsOfLines(abridged);
  std::vector<std::string> places = splitAtCommas(breakpoints);
  for (std::string& place : places) {
    const uint64_t line = place.starts_with(prefix) ? numberIn(place.substr(prefix.size())).value_or(0) : 0;
    if (line == 0 || line > before.size()) continue;
    const uint64_t offset = offsetAfterCuts(before[static_cast<size_t>(line - 1)], cuts);
    place = prefix + std::to_string(std::upper_bound(after.begin(), after.end(), offset) - after.begin());
  }
  return fmt::format("{}", fmt::join(places, ","));
}

FileId fileWithCaret(const Link& link) {
  for (size_t index = 0; index < link.others.size(); ++index) {
    if (link.others[index].name == link["file"]) return idAt<FileId>(index + 1);
  }
  return {};
}

void makeCuts(Link& link, const std::vector<Cut>& cuts, FileId file = {}) {
  if (cuts.empty()) return;
  SourceFile* other = file == FileId{} ? nullptr : &link.others[indexOf(file) - 1];
  std::string& text = other != nullptr ? other->text : link.source;
  const std::string prefix = other != nullptr ? other->name + ':' : "";
  const bool hasCaret = fileWithCaret(link) == file;
  std::string abridged = withCuts(text, cuts);
  for (auto& [key, value] : link.view) {
    if (key == "break") value = shiftedBreakpoints(value, prefix, text, abridged, cuts);
    const std::optional<uint64_t> offset = key == "caret" || key == "anchor" ? numberIn(value) : std::nullopt;
    if (offset && hasCaret) value = std::to_string(offsetAfterCuts(*offset, cuts));
  }
  text = std::move(abridged);
}

std::vector<Cut> cutsOfNotes(std::string_view source, std::initializer_list<Part> parts) {
  std::vector<Cut> cuts;
  for (const Span line : abridge(source, parts).removed) cuts.push_back({line});
  return cuts;
}

// The run that a link opens at may be a hidden test's.
void dropRunUnlessStated(Link& link) {
  for (const SourceFile& file : link.sources()) {
    if (codeIn(front::claimsOf(file.text, file.language)).find(codeIn(link["run"])) != std::string::npos) return;
  }
  std::erase_if(link.view, [](const auto& each) { return each.first == "run" || each.first == "step"; });
}

}  // namespace

void handOut(Link& link) {
  const Sources whole = link.sources();
  const IdMap<FileId, std::vector<Cut>> secrets = findSecrets(whole);
  for (const FileId file : whole.ids()) makeCuts(link, secrets[file], file);
  if (link.sources() != whole) dropRunUnlessStated(link);
  makeCuts(link, cutsOfNotes(link.source, {Part::Solution}));
}

Sources handedOut(const Sources& sources) {
  Link link = Link::to(sources);
  handOut(link);
  return link.sources(sources[FileId{}].name);
}

std::string describeWhatIsKeptBack(const Sources& sources) {
  const std::string& first = sources[FileId{}].text;
  const bool hasSolution = !cutsOfNotes(first, {Part::Solution}).empty();
  if (!hasSecrets(sources)) return hasSolution ? "the lesson's solution" : "";
  if (hasSolution) return "the lesson's solution, and any hidden claim or model";
  if (!exercisesAmong(itemsOf(sources)).empty()) return "any hidden claim or model solution";
  return readLesson(first) ? "the hidden claims" : "the hidden claims, but no solution, as there is no 'exercise' line";
}

std::string holdBackSpoilers(Link& link) {
  const std::vector<Cut> cuts = cutsOfNotes(link.source, {Part::Answer, Part::Hint});
  std::string spoilers;
  for (const Cut& cut : cuts) spoilers += cut.span.of(link.source);
  makeCuts(link, cuts);
  return spoilers;
}

std::string withSpoilers(std::string source, std::string_view spoilers) {
  if (!spoilers.empty() && !source.ends_with('\n')) source += '\n';
  return source.append(spoilers);
}

}  // namespace spillway::course
