#pragma once

#include <string>
#include <vector>

#include "web/details.h"
#include "web/model/example.h"
#include "web/model/workspace.h"
#include "web/panels/code_panel.h"
#include "web/panels/cpu_button.h"
#include "web/panels/frame_panel.h"
#include "web/panels/output_panel.h"
#include "web/panels/results_panel.h"
#include "web/panels/share_button.h"
#include "web/panels/source_panel.h"
#include "web/panels/stack_panel.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The playground as a plain Dear ImGui application: a workspace, and the panels that show it.
class Application {
 public:
  explicit Application(std::string linkBase);

  Workspace& workspace() { return workspace_; }
  void clipboardAnswered(bool accepted);

  void draw();

 private:
  void drawPanels(const ImRect& area, bool keysAreFree);
  void drawResults(const ImRect& area);
  bool takePastedLink();
  void followPointer();

  std::vector<Example> examples_;
  Workspace workspace_;
  bool pointerRests_ = false;

  CpuButton cpu_;
  ShareButton share_;
  SourcePanel source_;
  ResultsPanel results_;
  OutputPanel output_;
  CodePanel code_;
  FramePanel frame_;
  StackPanel stack_;
  Details details_;

  Splitter sourceFromOutput_{"splitter:source", ImGuiAxis_X, 0.335f};
  Splitter sourceFromResults_{"splitter:tests", ImGuiAxis_Y, 0.76f};
  Splitter outputFromEncoding_{"splitter:encoding", ImGuiAxis_Y, 0.62f};
  Splitter outputFromLargeDetails_{"splitter:encoding", ImGuiAxis_Y, 0.26f};
  Splitter codeFromFrame_{"splitter:frame", ImGuiAxis_X, 0.6f};
};

}  // namespace spillway::web
