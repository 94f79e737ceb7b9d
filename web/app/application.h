#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/app/arrangement.h"
#include "web/app/details.h"
#include "web/app/toolbar.h"
#include "web/code/code_panel.h"
#include "web/examples/example.h"
#include "web/frame/frame_panel.h"
#include "web/lessons/course.h"
#include "web/notices/notices_view.h"
#include "web/output/output_panel.h"
#include "web/parts/text_field.h"
#include "web/results/results_panel.h"
#include "web/source/source_panel.h"
#include "web/stack/stack_panel.h"
#include "web/variables/variables_panel.h"
#include "web/workspace/host.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The playground as a plain Dear ImGui application: a workspace, and the panels that show it.
class Application {
 public:
  explicit Application(Host& host);

  Workspace& workspace() { return workspace_; }
  Course& course() { return course_; }
  std::span<const Example> examples() const { return examples_; }
  /// Whether a text is blank or comes with the playground, so that there is no need to keep it.
  bool isStock(std::string_view text) const;

  void clipboardAnswered(bool accepted) { toolbar_.clipboardAnswered(accepted); }
  /// Compiles, steps and tests for one slice.
  Progress work();
  void draw();

 private:
  void followWorkspace();
  void followCourse();
  void drawCards();
  void drawResults(const ImRect& area);
  void followPointer();

  Host& host_;
  std::vector<Example> examples_;
  Workspace workspace_;
  Course course_;
  std::string storedProgress_;
  std::string shownLesson_;
  bool pointerRests_ = false;
  bool wasRunning_ = false;
  bool owesCaret_ = false;  // to be revealed, once the source is in view

  Toolbar toolbar_;
  Arrangement arrangement_;
  SourcePanel source_;
  ResultsPanel results_;
  VariablesPanel variables_;
  OutputPanel output_;
  CodePanel code_;
  FramePanel frame_;
  StackPanel stack_;
  Details details_;
  TextField callField_{KeyHolder::Call, "call", ""};
  NoticeBar notices_;
};

}  // namespace spillway::web
