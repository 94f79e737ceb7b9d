#include "web/app/outline.h"

#include "core/render/json.h"
#include "web/document/test_summary.h"
#include "web/options/option_menus.h"

namespace spillway::web {
namespace {

void writeOption(JsonWriter& json, const OptionMenu& menu, const Document& document) {
  json.member("key", menu.key);
  json.member("purpose", menu.purpose);
  json.member("value", menu.valueIn(document.compilation()->options()));
  json.key("choices").array(menu.choices, [&](const Sheet::Alternative& choice) { json.value(choice.value); });
}

void writeClaim(JsonWriter& json, const ClaimResult& claim) {
  json.member("line", claim.line);
  json.member("title", claim.title);
  json.member("status", claim.verdict ? nameOf(claim.verdict->is) : "running");
  json.member("detail", detailOf(claim));
  json.member("output", claim.output);
}

void writeResults(JsonWriter& json, const Document& document) {
  json.member("summary", summaryOf(document).text);
  json.member("hasErrors", document.hasErrors());
  json.member("isRunning", document.isBehind() || document.tests().isRunning());
  render::writeDiagnostics(json.key("diagnostics"), document.compilation()->diagnostics());
  json.key("claims").objects(document.tests().claims(), [&](const ClaimResult& claim) { writeClaim(json, claim); });
  json.key("functions").array(document.listing().functions(), [&](FunctionId function) {
    json.value(document.listing().nameOf(function));
  });
}

}  // namespace

std::string outlineOf(const Workspace& workspace, std::span<const Example> examples) {
  const Document& document = workspace.document();
  JsonWriter json;
  json.object([&] {
    json.key("examples").array(examples, [&](const Example& example) { json.value(example.title); });
    json.key("options").objects(optionMenus(), [&](const OptionMenu& menu) { writeOption(json, menu, document); });
    json.member("notice", workspace.notices().current() ? workspace.notices().current()->message : "");
    json.member("canStartAgain",
                workspace.notices().current() && workspace.notices().current()->is == Notice::Is::EditResumed);
    writeResults(json, document);
  });
  return json.take();
}

std::string reportOnListed(const Document& document, uint32_t function) {
  if (function >= document.listing().functionCount()) return "null";
  JsonWriter json;
  render::writeReport(json, *document.listed(), document.listed()->diagnostics(), document.syntax(),
                      idAt<FunctionId>(function));
  return json.take();
}

}  // namespace spillway::web
