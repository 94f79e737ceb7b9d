#pragma once

#include <emscripten/bind.h>

#include "web/platform/browser.h"
#include "web/workspace/workspace.h"

/// What JavaScript can call. site/spillway.d.ts is the other side, and says what each function does.
namespace spillway::web {

/// The application, whichever view shows it.
struct Playground {
  explicit Playground(emscripten::val page);

  Browser browser;
  Workspace workspace;
};

using PlaygroundClass = emscripten::class_<Playground>;

/// For site/keeper.js, which stores drafts and brings them back.
void exportKeeping(const PlaygroundClass& exported);
/// For site/api.js, which is `window.spillway`.
void exportScripting(const PlaygroundClass& exported);

}  // namespace spillway::web
