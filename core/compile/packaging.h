#pragma once

#include "core/compile/pipeline.h"
#include "core/object/object.h"

// From what the stages have made to the plain data of an object.
namespace spillway::pipeline {

/// Adds what the runtime has to know besides the functions.
void addWholeProgram(object::Object& object, const program::Program& program, const Options& options);

/// Whether the program's code may hand a frame to the interpreter.
bool needsInterpreter(const program::Program& program);

// These move their parts out of a finished job.
CodeRecord takeRecord(Job& job);
object::Function takeFunction(Job& job);

}  // namespace spillway::pipeline
