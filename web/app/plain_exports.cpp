// What the plain view can call. site/spillway.d.ts is the other side.

#include <string>
#include <utility>

#include <emscripten/bind.h>

#include "web/plain/plain_page.h"

namespace spillway::web {
namespace {

void pressOn(PlainPage& page, const std::string& feature, std::string id, std::string value, bool isEntered) {
  page.press(feature, {std::move(id), std::move(value), isEntered});
}

void openOn(PlainPage& page, const std::string& panel) { page.open(panel); }

void editOn(PlainPage& page, const std::string& text, bool isTyping) { page.edit(text, isTyping); }

}  // namespace

EMSCRIPTEN_BINDINGS(plain) {
  emscripten::value_object<Selection>("Selection")
      .field("anchor", &Selection::anchor)
      .field("caret", &Selection::caret);

  emscripten::class_<PlainPage>("PlainPage")
      .function("json", &PlainPage::json)
      .function("press", &pressOn)
      .function("open", &openOn)
      .function("edit", &editOn)
      .function("undo", &PlainPage::undo)
      .function("selection", &PlainPage::selection)
      .function("select", &PlainPage::select)
      .function("takeSlotToReveal", &PlainPage::takeSlotToReveal)
      .function("takeCallToEditor", &PlainPage::takeCallToEditor);
}

}  // namespace spillway::web
