#include "core/render/dot.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/markup.h"
#include "core/base/utf8.h"

namespace spillway::render {
namespace {

constexpr uint32_t kDeepestDotIndent = 8;

// Graphviz refuses a string of over 16 KiB, and escapes make one several times as long.
std::string shortEnoughForDot(std::string_view text) {
  constexpr size_t kMostBytes = 2000;
  if (text.size() <= kMostBytes) return printable(text);
  return printable(text.substr(0, startOfCharacter(text, kMostBytes))) + "…";
}

// Even in quotes, Graphviz reads entities, and escapes such as \N.
std::string quotedForDot(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : shortEnoughForDot(text)) {
    if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
    quoted += c == '\n' ? 'n' : c;
    if (c == '&') quoted += "amp;";
  }
  return quoted + '"';
}

std::string cellForDot(const DotWriter::Row& row) {
  std::string text;
  for (const char c : escapedForMarkup(shortEnoughForDot(row.text))) {
    // Graphviz 2.42 cannot parse a cell that is a bracket alone.
    text += c == '\\' ? "\\\\" : c == ']' ? "&#93;" : std::string(1, c);
  }
  if (text.empty()) text = " ";
  if (row.isBold) text = fmt::format("<b>{}</b>", text);
  if (!row.colour.empty()) text = fmt::format(R"(<font color="{}">{}</font>)", row.colour, text);
  const std::string ground = row.ground.empty() ? "" : fmt::format(R"( bgcolor="{}")", row.ground);
  return fmt::format(R"(<tr><td align="left"{}>{}</td></tr>)", ground, text);
}

}  // namespace

DotWriter::DotWriter(Edges edges, std::string_view title, Attributes attributes) : edges_(edges) {
  line(fmt::format("{} {} {{", edges == Edges::Directed ? "digraph" : "graph", quotedForDot(title)));
  ++depth_;
  statement("graph", {{"label", title}, {"labelloc", "t"}, {"fontname", "Helvetica"}});
  if (attributes.size() > 0) statement("graph", attributes);
  statement("node", {{"fontname", "Courier"}});
  statement("edge", {{"fontname", "Helvetica"}, {"fontsize", "11"}});
}

void DotWriter::node(uint32_t number, Attributes attributes) { statement(fmt::format("n{}", number), attributes); }

void DotWriter::boxOfRows(uint32_t number, std::span<const Row> rows) {
  line(fmt::format(R"(n{} [shape="plain", label=<<table border="1" cellborder="0" cellspacing="0" cellpadding="3">)",
                   number));
  for (const Row& row : rows) line("  " + cellForDot(row));
  line("</table>>];");
}

void DotWriter::edge(uint32_t from, uint32_t to, Attributes attributes) {
  statement(fmt::format("n{} {} n{}", from, edges_ == Edges::Directed ? "->" : "--", to), attributes);
}

void DotWriter::beginCluster(Attributes attributes) {
  line(fmt::format("subgraph cluster{} {{", clusterCount_++));
  ++depth_;
  statement("graph", attributes);
}

void DotWriter::endCluster() {
  --depth_;
  line("}");
}

std::string DotWriter::finish() { return std::move(text_) + "}\n"; }

void DotWriter::statement(std::string_view subject, Attributes attributes) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : attributes) {
    if (!value.empty()) pairs.push_back(fmt::format("{}={}", name, quotedForDot(value)));
  }
  line(pairs.empty() ? fmt::format("{};", subject) : fmt::format("{} [{}];", subject, fmt::join(pairs, ", ")));
}

void DotWriter::line(std::string_view text) {
  text_ += fmt::format("{:{}}{}\n", "", 2 * std::min(depth_, kDeepestDotIndent), text);
}

}  // namespace spillway::render
