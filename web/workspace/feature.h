#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/share/link.h"
#include "web/document/sliced_run.h"
#include "web/run/runner.h"

namespace spillway::web {

class Sheet;
class Workspace;

using ViewKeys = decltype(Link::view);

/// Where a text has come from.
enum class From : uint8_t { Page, File, Link, Draft };

/// What a slice of background work came to.
struct Progress {
  bool hasNews = false;
  bool hasMore = false;
};

/// Something that whoever shares a link should know about it.
struct LinkRemark {
  std::string topic;
  std::string text;
  bool isWarning = false;
};

/// A panel or a control, without its drawing: its state, its words and its commands. Each is a row of the table in
/// web/app/table.cpp, and overrides only what concerns it.
class Feature {
 public:
  /// The workspace has no text yet, and may lack other features. `textOpened` comes next.
  explicit Feature(Workspace& workspace) : workspace_(workspace) {}
  Feature(const Feature&) = delete;
  Feature& operator=(const Feature&) = delete;
  virtual ~Feature() = default;

  /// All that it says and offers. The plain view shows this, and so does the canvas if the feature has no View.
  virtual void describe(Sheet&) {}
  /// Whether it is of use for this text and run. It is asked in every frame, so it must be cheap.
  virtual bool hasSomethingToSay() const { return true; }
  /// A title in place of its row's, or nothing.
  virtual std::string_view title() const { return {}; }

  /// May take something out of a link that is about to be opened. A file is a link with no keys.
  virtual void takeFrom(Link&) {}
  /// Puts it back, before a link is written or the text is saved.
  virtual void putInto(Link&) const {}

  /// Its keys in links and drafts: only what differs from a page that has just opened the text.
  virtual void writeKeys(ViewKeys&) const {}
  /// Comes after `textOpened`. A link may be from anywhere, so a value that makes no sense is ignored.
  virtual void readKeys(const Link&) {}
  virtual void remarkOnLink(std::vector<LinkRemark>&) const {}

  /// Another text has taken the editor, and is compiled.
  virtual void textOpened(From) {}
  /// An edit has been compiled, with or without errors.
  virtual void textEdited() {}
  /// Something outside the source has been selected.
  virtual void selectionMade() {}
  /// An arrival is not passed on while the user is typing.
  virtual void follow(RunEvent) {}
  /// A slice of background work, whether or not the feature is in view.
  virtual Progress workUntil(Clock::time_point) { return {}; }
  /// A browser says only later whether it took what was last copied.
  virtual void clipboardAnswered(bool /*isAccepted*/) {}

  /// Whether a program comes with this feature, so that there is no need to keep it.
  virtual bool supplies(const Sources&) const { return false; }

  Workspace& workspace() { return workspace_; }
  const Workspace& workspace() const { return workspace_; }

 private:
  Workspace& workspace_;
};

/// A feature's own drawing, of one of the kinds in web/parts/views.h. A feature that has one declares beside itself
///
///     std::unique_ptr<View> viewOf(ItsFeature& feature);
class View {
 public:
  virtual ~View() = default;
};

}  // namespace spillway::web
