#pragma once

#include "core/compile/description.h"
#include "core/meta/options.h"
#include "core/object/object.h"
#include "core/program/problems.h"
#include "core/program/program.h"

/// What takes the place of the stages for a function that was written in assembly.
namespace spillway::pipeline {

/// Adds it to the object as the next function.
void addAssembled(object::Object& object, const program::Program& program, FunctionId id, const Options& options);

/// It has each instruction's position, the stops and the labels, and nothing of variables or of the frame.
Description describeAssembled(const program::Program& program, FunctionId id);

/// The level that the program's assembly needs, if that is above the one that the rest was compiled for.
Cpu levelWithAssembly(const program::Program& program, Cpu compiled);

/// The runtime finds its way by r15 and by each frame's map. Assembly may change the one, and lacks the other. So this
/// refuses a program in which assembly can call what allocates, collects or throws.
void checkCallsFromAssembly(const program::Program& program, program::Problems& problems);

}  // namespace spillway::pipeline
