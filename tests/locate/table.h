#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "tests/support/compile.h"

namespace spillway::locate {

/// The table of a text's last function, asked by line and by name. Nothing is run.
class Table {
 public:
  explicit Table(const std::string& text)
      : compilation(testing_support::compile(text)),
        locations(compilation->describe(compilation->functionsToShow().back()).locations) {}

  std::vector<object::Stop> stopsOn(uint32_t line) const {
    std::vector<object::Stop> stops = locations.stops;
    std::erase_if(stops, [&](const auto& stop) { return compilation->program().lineOf(stop.site.position) != line; });
    return stops;
  }

  /// Where a variable is at one of a line's stops: "rdi", "rbx, slot", "constant 3", "gone".
  std::string where(std::string_view name, uint32_t line, size_t copy = 0) const {
    const object::Stop stop = stopsOn(line).at(copy);
    const object::Whereabouts found = locations.whereIs(localNamed(name, stop.site.frame), stop.moment);
    if (found.presence == object::Presence::Unassigned) return "unassigned";
    if (found.presence == object::Presence::PerhapsUnassigned) return "perhaps unassigned";
    std::vector<std::string> texts;
    for (const object::Location& location : found.locations) texts.push_back(textOf(location));
    return texts.empty() ? "gone" : fmt::format("{}", fmt::join(texts, ", "));
  }

  const std::shared_ptr<const front::CompiledSource> compilation;
  const object::Locations& locations;

 private:
  LocalId localNamed(std::string_view name, FrameId frame) const {
    const auto& variables = compilation->program().functions[locations.frames[frame].function].variables;
    const auto isIt = [&](const program::Variable& each) { return each.name == name; };
    const auto found = std::find_if(variables.begin(), variables.end(), isIt);
    return locations.frames[frame].localFor(idAt<VariableId>(found - variables.begin()));
  }

  static std::string textOf(const object::Location& location) {
    using Is = object::Location::Is;
    if (location.is == Is::Register) return std::string(nameOf(location.reg));
    if (location.is == Is::Constant) return fmt::format("constant {}", location.bits[0]);
    if (location.is == Is::Memory) return fmt::format("memory {:+}", location.displacement);
    return location.is == Is::Slot ? "slot" : location.is == Is::Virtual ? "virtual" : "array";
  }
};

}  // namespace spillway::locate
