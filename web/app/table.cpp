#include "web/app/table.h"

#include <memory>

#include "web/code/code_feature.h"
#include "web/compare/compare_feature.h"
#include "web/counters/counters_feature.h"
#include "web/cpu/cpu_feature.h"
#include "web/encoding/encoding_feature.h"
#include "web/examples/examples_feature.h"
#include "web/files/files_feature.h"
#include "web/frame/frame_feature.h"
#include "web/graph/graph_feature.h"
#include "web/heap/heap_feature.h"
#include "web/help/help_feature.h"
#include "web/intervals/intervals_feature.h"
#include "web/lessons/lesson_menu_feature.h"
#include "web/lessons/lessons_feature.h"
#include "web/levels/kinds_feature.h"
#include "web/levels/levels_feature.h"
#include "web/notices/notices_feature.h"
#include "web/options/options_feature.h"
#include "web/output/output_feature.h"
#include "web/passes/passes_feature.h"
#include "web/registers/registers_feature.h"
#include "web/results/results_feature.h"
#include "web/safepoint/safepoint_feature.h"
#include "web/settings/settings_feature.h"
#include "web/sharing/sharing_feature.h"
#include "web/source/source_feature.h"
#include "web/stack/stack_feature.h"
#include "web/stepping/stepping_feature.h"
#include "web/variables/variables_feature.h"
#include "web/welcome/welcome_feature.h"

namespace spillway::web {
namespace {

// The native tests have the features without their drawing.
#ifdef __EMSCRIPTEN__
constexpr bool kHasDrawing = true;
#else
constexpr bool kHasDrawing = false;
#endif

template <class Made>
std::unique_ptr<Feature> makeFeature(Workspace& workspace) {
  return std::make_unique<Made>(workspace);
}

template <class Made>
std::unique_ptr<View> makeView([[maybe_unused]] Feature& feature) {
  if constexpr (kHasDrawing && requires(Made & made) { viewOf(made); }) return viewOf(static_cast<Made&>(feature));
  return nullptr;
}

template <class Made>
constexpr Maker make{makeFeature<Made>, makeView<Made>};

using enum Shown;

// Within a place, the order here is the order on the page.
constexpr FeatureRow kFeatures[] = {
    {"lesson", "Lesson", Place::Lesson, OnlyWhenOfUse, make<LessonsFeature>},
    {"source", "Source", Place::Source, Always, make<SourceFeature>},
    {"code", "Machine code", Place::Code, Always, make<CodeFeature>},
    {"frame", "Frame", Place::Frame, OnlyWhenOfUse, make<FrameFeature>},
    {"stack", "Stack", Place::Frame, OnlyWhenOfUse, make<StackFeature>},
    {"encoding", "Encoding", Place::Details, Always, make<EncodingFeature>, "An instruction's bytes, bit by bit"},
    {"intervals", "Intervals", Place::Details, Always, make<IntervalsFeature>, "Where each value lives, and when"},
    {"graph", "Graph", Place::Details, WhenOfUse, make<GraphFeature>, "Blocks, and the jumps between them"},
    {"registers", "Registers", Place::Details, WhenOfUse, make<RegistersFeature>, "What each holds during a run"},
    {"safepoint", "Safepoint", Place::Details, WhenOfUse, make<SafepointFeature>, "What the runtime knows at a call"},
    {"heap", "Heap", Place::Details, WhenOfUse, make<HeapFeature>, "The objects that a run allocates"},
    {"passes", "Passes", Place::Details, WhenOfUse, make<PassesFeature>, "What each pass of the optimiser did"},
    {"levels", "Levels", Place::Details, WhenOfUse, make<LevelsFeature>, "The code for three kinds of CPU"},
    {"kinds", "Kinds", Place::Details, WhenOfUse, make<KindsFeature>, "The types that registers can hold"},
    {"compare", "Compare", Place::Details, WhenOfUse, make<CompareFeature>, "The code beside a pinned result"},
    {"tests", "Tests", Place::Results, Always, make<ResultsFeature>, "The errors, or the verdicts"},
    {"variables", "Variables", Place::Results, WhenOfUse, make<VariablesFeature>, "Their values and places in a run"},
    {"output", "Output", Place::Results, WhenOfUse, make<OutputFeature>, "What a run has printed"},
    {"counters", "Counters", Place::Results, WhenOfUse, make<CountersFeature>, "Allocations, collections and more"},
    {"help", "Help", Place::Help, OnlyWhenOfUse, make<HelpFeature>},

    {"file", "File", Place::Menus, Always, make<FilesFeature>},
    {"examples", "Examples", Place::Menus, Always, make<ExamplesFeature>},
    {"lessons", "Lessons", Place::Menus, Always, make<LessonMenuFeature>},
    {"help-button", "Help", Place::Menus, Always, make<HelpButtonFeature>},
    {"options", "Options", Place::Options, Always, make<OptionsFeature>},
    {"view", "View", Place::Actions, Always, make<SettingsFeature>},
    {"cpu", "Run on my CPU", Place::Actions, Always, make<CpuFeature>},
    {"share", "Share", Place::Actions, Always, make<SharingFeature>},
    {"welcome", "Welcome", Place::Welcome, OnlyWhenOfUse, make<WelcomeFeature>},
    {"notices", "Notices", Place::Notices, Always, make<NoticesFeature>},
    {"stepping", "Stepping", Place::Timeline, Always, make<SteppingFeature>},
};

}  // namespace

std::span<const FeatureRow> featureTable() { return kFeatures; }

}  // namespace spillway::web
