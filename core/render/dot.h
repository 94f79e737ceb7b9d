#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace spillway::render {

/// Writes one graph in Graphviz's language. Nodes go by number and all else is quoted, so any name will do.
class DotWriter {
 public:
  enum class Edges : uint8_t { Directed, Undirected };

  /// One with an empty value is left out.
  struct Attribute {
    std::string_view name;
    std::string_view value;
  };
  using Attributes = std::initializer_list<Attribute>;

  /// A line of a node, flush left.
  struct Row {
    std::string text;
    std::string_view colour = {};
    std::string_view ground = {};
    bool isBold = false;
  };

  /// The title is also drawn, above the graph.
  DotWriter(Edges edges, std::string_view title, Attributes attributes = {});

  void node(uint32_t number, Attributes attributes);
  void boxOfRows(uint32_t number, std::span<const Row> rows);
  void edge(uint32_t from, uint32_t to, Attributes attributes = {});

  /// The nodes that are written between these two are framed together. Clusters nest.
  void beginCluster(Attributes attributes);
  void endCluster();

  /// The whole graph, ending with a newline.
  std::string finish();

 private:
  void statement(std::string_view subject, Attributes attributes);
  void line(std::string_view text);

  Edges edges_;
  std::string text_;
  uint32_t depth_ = 0;
  uint32_t clusterCount_ = 0;
};

}  // namespace spillway::render
