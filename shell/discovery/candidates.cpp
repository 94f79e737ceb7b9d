#include "shell/discovery/candidates.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/front/languages.h"
#include "core/share/link_coding.h"
#include "core/share/link_search.h"
#include "shell/discovery/enclosure.h"
#include "shell/discovery/snapshot_files.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

bool isFolder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

/// A web page, a shortcut or a document, which no compiler would read.
bool isMarkup(std::string_view text) {
  text = withoutLeading(text, " \t\r\n");
  return text.starts_with('<') || text.starts_with("[InternetShortcut]") || text.starts_with("{\\rtf") ||
         text.starts_with("%PDF");
}

/// Whether a line that holds no link was meant to. Around a link in a mail, there are sentences and names.
bool isRemainsOfLink(std::string_view line, Sought sought) {
  line = trimmed(withoutLeading(line, "> \t"));
  if (line.empty() || isCommentLine(line) || line.find(' ') != std::string_view::npos) return false;
  constexpr size_t kLongestWord = 30;
  if (line.find("://") != std::string_view::npos || line.starts_with("#v")) return true;
  if (!isLetterOrDigit(line.front()) || !isLetterOrDigit(line.back())) return false;
  if (line.size() > kLongestWord && std::all_of(line.begin(), line.end(), isPayloadDigit)) return true;
  // A list of tests is kept with more care, so a lone word there is a slip.
  return sought == Sought::Tests && line.front() == asciiLower(line.front());
}

/// Whether a line of a program has an address only in a comment or a string.
bool onlyMentionsAddress(std::string_view line) {
  const std::string_view before = line.substr(0, std::min(line.find("://"), line.find("#v")));
  return before.find_first_of(";#\"") != std::string_view::npos || before.find("//") != std::string_view::npos;
}

std::vector<FoundLink> linksHandedIn(std::string_view text) {
  std::vector<FoundLink> links = findLinks(text);
  if (!links.empty() && !isMarkup(text) && looksLikeProgram(text)) {
    const std::vector<std::string_view> lines = linesOf(text);
    std::erase_if(links, [&](const FoundLink& link) {
      return link.firstLine > lines.size() || onlyMentionsAddress(lines[link.firstLine - 1]);
    });
  }
  return distinctLinks(std::move(links));
}

std::optional<std::string> programIn(std::string_view text) {
  if (!isMarkup(text)) return findEnclosedProgram(text);
  return text[text.find_first_not_of(" \t\r\n")] == '<' ? findEnclosedProgram(textOfPage(text)) : std::nullopt;
}

bool isInAnyLink(const std::string& program, const std::vector<FoundLink>& links) {
  return std::any_of(links.begin(), links.end(), [&](const FoundLink& link) {
    const Result<Link> content = readLink(link.fragment());
    return content && hasExcerpt(content->source, program);
  });
}

class Finder {
 public:
  explicit Finder(const Search& search) : search_(search) {}

  std::vector<Candidate> find(std::span<const std::string> inputs) {
    const auto linkCount = std::count_if(inputs.begin(), inputs.end(), looksLikeAddress);
    size_t linkNumber = 0;
    for (const std::string& input : inputs) {
      if (input == "-") {
        addStandardInput();
      } else if (looksLikeAddress(input)) {
        candidates_.push_back({linkCount == 1 ? "<link>" : fmt::format("<link {}>", ++linkNumber), input});
      } else if (search_.sought == Sought::Submissions && isClutter(input)) {
        continue;
      } else if (isFolder(input)) {
        addFolder(input);
      } else {
        addFile(input);
        if (search_.sought == Sought::Tests) addOrphansBeside(input);
      }
    }
    return std::move(candidates_);
  }

 private:
  Language languageOf(const std::string& path) const {
    return search_.language.value_or(languageOfFile(path).value_or(search_.usual));
  }

  // Among submissions there are also mails, pictures and notes, whose rows must say that they are no programs.
  bool isInOtherLanguage(const std::string& path, std::string_view text) const {
    const Language language = languageOf(path);
    if (language == Language::Sir) return false;
    if (search_.sought == Sought::Tests) return true;
    if (isLink(text) || isMarkup(text) || text.find('\0') != std::string_view::npos) return false;
    const bool isNamedSo = languageOfFile(path) && !hasExtension(path, ".json");
    return isNamedSo || front::frontEndOf(language).recognises(text);
  }

  void addFailure(const std::string& name, const std::string& file, std::string reason) {
    candidates_.push_back({.name = name, .file = file, .early = Failure{std::move(reason)}});
  }

  /// Only its text tells how many programs a file has. It is kept, so that what is tested is what was looked at.
  void addWhole(const std::string& path, Result<Input> input) {
    candidates_.push_back({path, path, path, std::move(input)});
  }

  void addLink(const std::string& name, const std::string& file, const FoundLink& link) {
    candidates_.push_back({name, link.fragment(), file});
  }

  void addLinks(const std::string& name, const std::string& file, const std::vector<FoundLink>& links) {
    for (const FoundLink& link : links)
      addLink(links.size() == 1 ? name : fmt::format("{}:{}", name, link.firstLine), file, link);
  }

  void addStandardInput() {
    const std::string name = "<stdin>";
    Result<std::string> text = readText("-");
    if (!text) return addFailure(name, "", text.error());
    const Language language = languageOf(name);
    if (language == Language::Sir ? holdsLink(*text) : isLink(*text))
      return addLinks(name, "", distinctLinks(findLinks(*text)));
    candidates_.push_back({.name = name, .early = inputFromText(name, std::move(*text), language)});
  }

  void addFolder(const std::string& folder) {
    for (const FoundFile& file : filesBelow(folder, search_.sought))
      file.problem.empty() ? addFile(file.path) : addFailure(file.path, "", file.problem);
  }

  void addFile(const std::string& path) {
    if (hasExtension(path, ".snap") && (search_.sought == Sought::Tests || hasSourceBeside(path)))
      return addIfOrphan(path);
    if (hasExtension(path, ".links")) return addList(path);
    // A pipe may never end, so it is left to a worker, which has a deadline.
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored))
      return candidates_.push_back({.name = path, .argument = path, .file = path, .language = languageOf(path)});
    Result<std::string> text = readText(path);
    if (!text) return addWhole(path, text.failure());
    if (isInOtherLanguage(path, *text)) return addWhole(path, inputFromText(path, std::move(*text), languageOf(path)));
    if (search_.sought == Sought::Submissions) return addSubmission(path, *text);
    const std::vector<FoundLink> links =
        looksLikeProgram(*text) ? std::vector<FoundLink>() : distinctLinks(findLinks(*text));
    if (links.size() > 1) return addLinks(path, path, links);
    addWhole(path, inputFromText(path, std::move(*text), Language::Sir));
  }

  void addIfOrphan(const std::string& path) {
    if (hasSourceBeside(path) || !isSnapshot(readStart(path))) return;
    if (seen_.insert(fs::path(path).lexically_normal()).second)
      candidates_.push_back({.name = path, .file = path, .isOrphan = true});
  }

  // A source without a snapshot may have left one behind under its old name.
  void addOrphansBeside(const std::string& source) {
    std::error_code error;
    if (!hasExtension(source, ".sir") || fs::exists(snapshotPathFor(source), error)) return;
    const fs::path folder = fs::path(source).parent_path();
    if (!seen_.insert(folder).second) return;
    std::set<fs::path> snapshots;
    for (fs::directory_iterator entry(folder / ".", error), end; !error && entry != end; entry.increment(error)) {
      if (hasExtension(*entry, ".snap") && !isClutter(*entry)) snapshots.insert(folder / entry->path().filename());
    }
    for (const fs::path& snapshot : snapshots) addIfOrphan(snapshot.string());
  }

  void addSubmission(const std::string& path, const std::string& text) {
    const bool isProgram = !isMarkup(text) && looksLikeProgram(text);
    const std::vector<FoundLink> links = linksHandedIn(text);
    // An archive may have a program's text in it, but has zeros before its first line ends.
    const bool isBinary = text.find('\0') < (isProgram ? text.find_first_of("\r\n") : text.size());
    const bool isSource = hasExtension(path, ".sir") && links.empty() && !isMarkup(text);
    const std::optional<std::string> enclosed = isBinary || isSource ? std::nullopt : programIn(text);
    if (enclosed && !isInAnyLink(*enclosed, links)) return addEnclosed(path, *enclosed, links);
    if (!links.empty()) return addLinks(path, path, links);
    if (isBinary) return addFailure(path, path, "it is not a text file");
    if (isMarkup(text)) return addFailure(path, path, "it is not plain text, and holds no link");
    if (!isProgram && (!isSource || text.starts_with("http")))
      return addFailure(path, path, "it holds neither a program nor a link to one");
    addWhole(path, inputFromText(path, text, Language::Sir));
  }

  // Only the teacher can tell which is meant, if a link beside it has another program.
  void addEnclosed(const std::string& path, const std::string& program, const std::vector<FoundLink>& links) {
    candidates_.push_back({.name = path, .file = path, .early = Input{path, {program}}});
    for (const FoundLink& link : links) addLink(fmt::format("{}:{}", path, link.firstLine), path, link);
  }

  // Two lines may have the same link, as when two students hand in the same.
  void addList(const std::string& path) {
    const Result<std::string> text = readText(path);
    if (!text) return addFailure(path, path, text.error());
    if (search_.sought == Sought::Submissions && looksLikeProgram(*text) && distinctLinks(findLinks(*text)).empty())
      return addSubmission(path, *text);
    const size_t before = candidates_.size();
    const std::vector<FoundLink> links = findLinks(*text);
    auto next = links.begin();
    uint32_t number = 0;
    for (const std::string_view line : linesOf(*text)) {
      const std::string name = fmt::format("{}:{}", path, ++number);
      for (; next != links.end() && next->firstLine == number; ++next) {
        if (!next->isInComment) addLink(name, path, *next);
      }
      const bool isInLink = next != links.begin() && next[-1].lastLine >= number;
      if (!isInLink && isRemainsOfLink(line, search_.sought))
        addFailure(name, path, "expected a link, but found " + inQuotes(trimmed(line)));
    }
    if (candidates_.size() == before && search_.sought == Sought::Submissions)
      addFailure(path, path, "it holds no link");
  }

  Search search_;
  std::vector<Candidate> candidates_;
  std::set<fs::path> seen_;  // orphans, and the folders that have been searched for them
};

}  // namespace

std::vector<std::string> filesOf(std::span<const std::string> inputs, Sought sought) {
  std::vector<std::string> files;
  for (const std::string& input : inputs) {
    if (isFolder(input)) {
      for (FoundFile& file : filesBelow(input, sought)) files.push_back(std::move(file.path));
    } else if (input != "-" && !looksLikeAddress(input)) {
      files.push_back(input);
    }
  }
  return files;
}

std::vector<Candidate> findCandidates(std::span<const std::string> inputs, const Search& search) {
  return Finder(search).find(inputs);
}

}  // namespace spillway::shell
