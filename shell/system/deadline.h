#pragma once

/// A worker's own watch on its job. Time counts while the process computes or waits for input, and not while it is
/// suspended or waits for a core.
namespace spillway::shell::deadline {

/// The exit status of a process that has overstayed.
constexpr int kHungStatus = 124;

/// From now on, this process ends itself when its time is up. It has any amount until `extend` is called.
void watch();

/// Says how long the job may take from now on.
void extend(double seconds);

/// For a step that keeps its own time.
void lift();

}  // namespace spillway::shell::deadline
