#include "shell/test/junit.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "core/base/utf8.h"
#include "shell/discovery/folders.h"
#include "shell/hardware/hardware.h"
#include "shell/test/reports.h"

namespace spillway::shell {
namespace {

template <class Value>
void setAttribute(pugi::xml_node node, const char* name, const Value& value) {
  node.append_attribute(name) = printable(fmt::to_string(value)).c_str();
}

void setTime(pugi::xml_node node, std::span<const TestResult> results) {
  double seconds = 0;
  for (const TestResult& result : results) seconds += result.seconds;
  setAttribute(node, "time", fmt::format("{:.6f}", seconds));
}

void setTotals(pugi::xml_node node, std::span<const TestResult> results) {
  const Tally tally = Tally::of(results);
  setAttribute(node, "tests", results.size());
  setAttribute(node, "failures", tally.failed);
  setAttribute(node, "errors", 0);
  setAttribute(node, "skipped", tally.skipped);
  setTime(node, results);
}

/// Jenkins takes what follows the last dot for the class and the rest for its package, so `a/b.sir` is `a.b`.
std::string classNameOf(const std::string& file) {
  std::filesystem::path path(file);
  if (hasExtension(path, ".sir")) path.replace_extension();
  std::vector<std::string> parts;
  for (const std::filesystem::path& part : path.relative_path()) {
    if (part.empty() || part == "." || part == "..") continue;
    std::string& name = parts.emplace_back(part.string());
    std::replace(name.begin(), name.end(), '.', '_');
  }
  return fmt::format("{}", fmt::join(parts, "."));
}

class JunitReport {
 public:
  explicit JunitReport(std::span<const TestResult> results) {
    pugi::xml_node declaration = document_.append_child(pugi::node_declaration);
    setAttribute(declaration, "version", "1.0");
    setAttribute(declaration, "encoding", "UTF-8");
    pugi::xml_node root = document_.append_child("testsuites");
    setTotals(root, results);
    while (!results.empty()) {
      const auto end = std::find_if(results.begin(), results.end(),
                                    [&](const TestResult& result) { return result.file != results[0].file; });
      addSuite(root.append_child("testsuite"), {results.begin(), end});
      results = {end, results.end()};
    }
  }

  std::string text() const {
    std::ostringstream text;
    document_.save(text, "  ");
    return text.str();
  }

 private:
  void addSuite(pugi::xml_node suite, std::span<const TestResult> results) {
    setAttribute(suite, "name", results[0].file);
    setTotals(suite, results);
    const pugi::xml_node property = suite.append_child("properties").append_child("property");
    setAttribute(property, "name", "cpu");
    setAttribute(property, "value", cpu_);
    const std::string className = printable(classNameOf(results[0].file));
    for (const TestResult& result : results) addCase(suite.append_child("testcase"), className, result);
  }

  void addCase(pugi::xml_node node, const std::string& className, const TestResult& result) {
    setAttribute(node, "classname", className);
    setAttribute(node, "name", uniqueName(className, fmt::format("{} {}", result.title, conditionsOf(result))));
    setAttribute(node, "file", result.file);
    setAttribute(node, "line", result.line.number());
    setTime(node, {&result, 1});
    if (result.verdict.is == Verdict::Is::Passed) return;
    pugi::xml_node reason = node.append_child(result.hasFailed() ? "failure" : "skipped");
    setAttribute(reason, "message", result.verdict.message);
    // GitLab shows the text alone.
    reason.text() = printable(fmt::format("{}\n{}", result.verdict.message, waysToRepeat(result))).c_str();
  }

  // GitLab drops a case whose name it has seen. A count, unlike a line, stays the same when the file is edited.
  std::string uniqueName(const std::string& className, const std::string& name) {
    const size_t count = ++timesNamed_[{className, name}];
    return count == 1 ? name : fmt::format("{} #{}", name, count);
  }

  const std::string cpu_ = hardware::cpuName();
  pugi::xml_document document_;
  std::map<std::pair<std::string, std::string>, size_t> timesNamed_;
};

}  // namespace

std::string junitOf(std::span<const TestResult> results) { return JunitReport(results).text(); }

bool isJunitReport(std::string_view start) {
  return start.starts_with('<') && start.find("<testsuite") != std::string_view::npos;
}

}  // namespace spillway::shell
