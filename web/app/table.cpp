#include "web/app/table.h"

#include <memory>

#include "web/allocator/allocator_feature.h"
#include "web/code/code_feature.h"
#include "web/compare/compare_feature.h"
#include "web/counters/counters_feature.h"
#include "web/cpu/cpu_feature.h"
#include "web/encoding/encoding_feature.h"
#include "web/examples/examples_feature.h"
#include "web/files/files_feature.h"
#include "web/frame/frame_feature.h"
#include "web/graph/dominators_feature.h"
#include "web/graph/graph_feature.h"
#include "web/graph/liveness_feature.h"
#include "web/heap/heap_feature.h"
#include "web/help/help_feature.h"
#include "web/intervals/intervals_feature.h"
#include "web/lessons/lesson_menu_feature.h"
#include "web/lessons/lessons_feature.h"
#include "web/levels/kinds_feature.h"
#include "web/levels/levels_feature.h"
#include "web/memory/memory_feature.h"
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
constexpr Maker kMake{makeFeature<Made>, makeView<Made>};

using enum Shown;

// Within a place, the order here is the order on the page.
constexpr FeatureRow kFeatures[] = {
    {"lesson", "Lesson", Place::Lesson, OnlyWhenOfUse, kMake<LessonsFeature>},
    {"source", "Source", Place::Source, Always, kMake<SourceFeature>},
    {"code", "Machine code", Place::Code, Always, kMake<CodeFeature>},
    {"frame", "Frame", Place::Frame, OnlyWhenOfUse, kMake<FrameFeature>},
    {"stack", "Stack", Place::Frame, OnlyWhenOfUse, kMake<StackFeature>},
    {"encoding", "Encoding", Place::Details, Always, kMake<EncodingFeature>, "An instruction's bytes, bit by bit"},
    {"intervals", "Intervals", Place::Details, Always, kMake<IntervalsFeature>, "Where each value lives, and when"},
    {"graph", "Graph", Place::Details, WhenOfUse, kMake<GraphFeature>, "Blocks, and the jumps between them"},
    {"liveness", "Liveness", Place::Details, WhenOfUse, kMake<LivenessFeature>, "Live sets, round by round", true},
    {"dominators", "Dominators", Place::Details, WhenOfUse, kMake<DominatorsFeature>, "Frontiers, loops and phis",
     true},
    {"registers", "Registers", Place::Details, WhenOfUse, kMake<RegistersFeature>, "What each holds during a run"},
    {"safepoint", "Safepoint", Place::Details, WhenOfUse, kMake<SafepointFeature>, "What the runtime knows at a call"},
    {"heap", "Heap", Place::Details, WhenOfUse, kMake<HeapFeature>, "The objects that a run allocates"},
    {"memory", "Memory", Place::Details, WhenOfUse, kMake<MemoryFeature>,
     "Slots, data and blocks, and pointers to them"},
    {"passes", "Passes", Place::Details, WhenOfUse, kMake<PassesFeature>, "What each pass of the optimiser did"},
    {"allocator", "Allocator", Place::Details, WhenOfUse, kMake<AllocatorFeature>,
     "How values get registers, step by step"},
    {"levels", "Levels", Place::Details, WhenOfUse, kMake<LevelsFeature>, "The code for three kinds of CPU"},
    {"kinds", "Kinds", Place::Details, WhenOfUse, kMake<KindsFeature>, "The types that registers can hold"},
    {"compare", "Compare", Place::Details, WhenOfUse, kMake<CompareFeature>, "The code beside a pinned result"},
    {"tests", "Tests", Place::Results, Always, kMake<ResultsFeature>, "The errors, or the verdicts"},
    {"variables", "Variables", Place::Results, WhenOfUse, kMake<VariablesFeature>, "Their values and places in a run"},
    {"output", "Output", Place::Results, WhenOfUse, kMake<OutputFeature>, "What a run has printed"},
    {"counters", "Counters", Place::Results, WhenOfUse, kMake<CountersFeature>, "Allocations, collections and more"},
    {"help", "Help", Place::Help, OnlyWhenOfUse, kMake<HelpFeature>},

    {"file", "File", Place::Menus, Always, kMake<FilesFeature>},
    {"examples", "Examples", Place::Menus, Always, kMake<ExamplesFeature>},
    {"lessons", "Lessons", Place::Menus, Always, kMake<LessonMenuFeature>},
    {"help-button", "Help", Place::Menus, Always, kMake<HelpButtonFeature>},
    {"options", "Options", Place::Options, Always, kMake<OptionsFeature>},
    {"view", "View", Place::Actions, Always, kMake<SettingsFeature>},
    {"cpu", "Run on my CPU", Place::Actions, Always, kMake<CpuFeature>},
    {"share", "Share", Place::Actions, Always, kMake<SharingFeature>},
    {"welcome", "Welcome", Place::Welcome, OnlyWhenOfUse, kMake<WelcomeFeature>},
    {"notices", "Notices", Place::Notices, Always, kMake<NoticesFeature>},
    {"stepping", "Stepping", Place::Timeline, Always, kMake<SteppingFeature>},
};

}  // namespace

std::span<const FeatureRow> featureTable() { return kFeatures; }

}  // namespace spillway::web
