#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "web/stack/section_reader.h"
#include "web/stack/stack_rows.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// Bytes whose writer the user may ask for. Unlike their cell, it outlasts the move that answers.
struct WriterQuestion {
  explicit WriterQuestion(const StackCell& cell);

  guest::MemoryRange bytes;
  std::string name;
};

/// What the frame panel becomes during a run: every active frame, highest address first, with what is in it now.
class StackFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;

  /// Nothing if the run is paused, and has frames. Only then may the others be asked.
  std::string whyEmpty() const;
  /// They are good until the run moves.
  const StackRows& rows();
  /// "2 calls deep".
  std::string depthText();
  void ask(const WriterQuestion& question);

 private:
  size_t describeSection(Sheet& sheet, size_t row, size_t end);
  void describeWriters(Sheet& sheet, size_t first, size_t end);

  std::optional<StackRows> rows_;
  uint64_t revision_ = 0;  // of the run, when they were made
};

std::unique_ptr<View> viewOf(StackFeature& feature);

}  // namespace spillway::web
