#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "web/arrangement.h"
#include "web/course/course.h"
#include "web/details.h"
#include "web/model/example.h"
#include "web/model/host.h"
#include "web/model/workspace.h"
#include "web/panels/code_panel.h"
#include "web/panels/frame_panel.h"
#include "web/panels/notice_bar.h"
#include "web/panels/output_panel.h"
#include "web/panels/results_panel.h"
#include "web/panels/source_panel.h"
#include "web/panels/stack_panel.h"
#include "web/panels/text_field.h"
#include "web/panels/toolbar.h"
#include "web/panels/variables_panel.h"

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
