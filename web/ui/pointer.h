#pragma once

/// A pointer that merely lies somewhere must not outshine, cover or hold up what the keys are doing.
namespace spillway::web::pointer {

void beginFrame();

/// Whether a key has been pressed since it was last used.
bool isLaidAside();

}  // namespace spillway::web::pointer
