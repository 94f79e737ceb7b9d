#include "web/frame/frame_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

// During a run the stack takes its place.
bool FrameFeature::hasSomethingToSay() const { return workspace().run().session() == nullptr; }

}  // namespace spillway::web
