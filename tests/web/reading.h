#pragma once

#include <string>
#include <vector>

#include "core/base/text.h"
#include "web/run/debug_session.h"
#include "web/run/readings.h"
#include "web/stack/stack_rows.h"

namespace spillway::web {

/// The stack's rows from the top, without the headings.
inline std::vector<Reading> readStack(const DebugSession& session) {
  std::vector<Reading> readings;
  const StackRows rows(session.debugger());
  for (uint64_t index = 0; index < rows.size(); ++index) {
    const StackRows::Row row = rows[index];
    if (row.isHeading) continue;
    const size_t depth = rows.depthOf(row.section);
    const StackSection section(session.debugger(), depth);
    readings.push_back(row.value ? readValue(session.state(), depth, section.values.at(*row.value), false)
                                 : readCell(session.state(), section.slotAt(row.slot), row.cell, false));
  }
  return readings;
}

/// The same, as "name role = value".
inline std::vector<std::string> stackTexts(const DebugSession& session) {
  std::vector<std::string> texts;
  for (const Reading& reading : readStack(session))
    texts.emplace_back(trimmed(reading.name() + " " + reading.role + " = " + reading.value));
  return texts;
}

}  // namespace spillway::web
