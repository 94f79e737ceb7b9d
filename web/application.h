#pragma once

#include <string>
#include <vector>

#include "web/model/example.h"
#include "web/model/workspace.h"
#include "web/panels/code_panel.h"
#include "web/panels/encoding_panel.h"
#include "web/panels/frame_panel.h"
#include "web/panels/results_panel.h"
#include "web/panels/share_button.h"
#include "web/panels/source_panel.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The playground as a plain Dear ImGui application: a workspace, and the panels that show it.
class Application {
 public:
  explicit Application(std::string linkBase);

  Workspace& workspace() { return workspace_; }
  ShareButton& shareButton() { return share_; }

  void draw();

 private:
  void drawPanels(const ImRect& area, bool keysAreFree);
  bool takePastedLink();
  void followPointer();

  std::vector<Example> examples_;
  Workspace workspace_;
  bool pointerRests_ = false;

  ShareButton share_;
  SourcePanel source_;
  ResultsPanel results_;
  CodePanel code_;
  FramePanel frame_;
  EncodingPanel encoding_;

  Splitter sourceFromOutput_{"splitter:source", ImGuiAxis_X, 0.335f};
  Splitter sourceFromResults_{"splitter:tests", ImGuiAxis_Y, 0.76f};
  Splitter outputFromEncoding_{"splitter:encoding", ImGuiAxis_Y, 0.61f};
  Splitter codeFromFrame_{"splitter:frame", ImGuiAxis_X, 0.6f};
};

}  // namespace spillway::web
