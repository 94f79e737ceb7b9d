#pragma once

#include "core/compile/allocator_run.h"
#include "core/compile/pipeline.h"

namespace spillway::pipeline {

/// Adds names, instructions and outcomes to the record that a job's allocator has written.
AllocatorRun makeReadable(regalloc::Record record, const Job& job);

}  // namespace spillway::pipeline
