#pragma once

#include <memory>
#include <string>

#include "core/base/check.h"
#include "core/compile/pipeline.h"
#include "tests/support/compile.h"

namespace spillway::testing_support {

/// What each stage has made of one function of a text, for the tests that plant faults in it.
struct Staged {
  explicit Staged(const std::string& text, FunctionId id = {}, pipeline::Stages stages = pipeline::allStages())
      : compilation(compile(text)), context(compilation->program(), compilation->options()), job{context, id, true} {
    require(!run(job, stages), "a function that has compiled once has failed to again");
  }
  Staged(const Staged&) = delete;
  Staged& operator=(const Staged&) = delete;

  std::shared_ptr<const Compilation> compilation;
  opt::Context context;
  pipeline::Job job;
};

}  // namespace spillway::testing_support
