#pragma once

#include "core/base/sources.h"
#include "web/document/cpu_answer.h"

/// What one feature may ask of another, which it finds by `Workspace::find` and never by its class.
namespace spillway::web {

/// Keeps a result, for later ones to be compared with.
class Pinner {
 public:
  virtual ~Pinner() = default;
  /// The listing must not be empty.
  virtual void pinListing() = 0;
  /// The files of what is pinned, or none.
  virtual Sources pinnedSources() const = 0;
};

/// Runs the tests on a real processor.
class CpuTester {
 public:
  virtual ~CpuTester() = default;
  /// A run of other texts that is under way is stopped, and one of the same goes on.
  virtual void ask() = 0;
  virtual bool isWaiting() const = 0;
  /// For the text as it is now, if there is one.
  virtual const CpuAnswer* answer() const = 0;
};

/// Has lessons to give.
class Tutor {
 public:
  virtual ~Tutor() = default;
  virtual void openFirstLesson() = 0;
};

/// Has programs to start from.
class Exemplar {
 public:
  virtual ~Exemplar() = default;
  /// If the program in the editor is an example as it came, opens one in that language. Returns whether it did.
  virtual bool swapExampleFor(Language language) = 0;
};

/// Explains the language.
class Guide {
 public:
  virtual ~Guide() = default;
  virtual void openFirstTopic() = 0;
};

}  // namespace spillway::web
