#include "web/app/exports.h"

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "web/app/screen.h"
#include "web/app/table.h"
#include "web/cpu/cpu_feature.h"
#include "web/files/files.h"
#include "web/plain/plain_page.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

using emscripten::val;

std::unique_ptr<Screen> openScreen(Playground& page) {
  return canvas::open() ? std::make_unique<Screen>(page.workspace, page.browser) : nullptr;
}

std::unique_ptr<PlainPage> openPlainPage(Playground& page) { return std::make_unique<PlainPage>(page.workspace); }

Progress workForSlice(Playground& page) { return page.workspace.work(); }

void takeClipboardAnswer(Playground& page, bool isAccepted) {
  for (const Panels::Entry& entry : page.workspace.panels().all()) entry.feature().clipboardAnswered(isAccepted);
}

timing::Spread spreadFrom(const val& json) {
  return {json["low"].as<double>(), json["cycles"].as<double>(), json["high"].as<double>()};
}

std::optional<timing::Timing> timingFrom(const val& json) {
  if (json.isNull()) return std::nullopt;
  return timing::Timing{spreadFrom(json["latency"]), spreadFrom(json["throughput"]), json["empty_call"].as<double>(),
                        json["gigahertz"].as<double>(), json["rounds"].as<uint32_t>()};
}

timing::Difference differenceFrom(const val& json) {
  timing::Difference difference = {json["distinct"].as<bool>(), json["cycles"].as<double>()};
  if (!json["ratio"].isNull()) difference.ratio = json["ratio"].as<double>();
  return difference;
}

CpuResult cpuResultFrom(const val& json, const FileSet& files) {
  const val file = json["file"];
  const FileId in = files.named(file.isString() ? file.as<std::string>() : "").value_or(FileId{});
  CpuResult result{.line = {json["line"].as<uint32_t>(), in},
                   .verdict = {Verdict::Is::Failed, json["message"].as<std::string>()},
                   .ending = json["outcome"].as<std::string>()};
  for (const Verdict::Is verdict : {Verdict::Is::Passed, Verdict::Is::Skipped}) {
    if (json["status"].as<std::string>() == nameOf(verdict)) result.verdict.is = verdict;
  }
  result.timing = timingFrom(json["timing"]);
  if (const val remark = json["timing_message"]; remark.isString()) result.timingRemark = remark.as<std::string>();
  result.pinned = timingFrom(json["pinned"]);
  if (const val contrast = json["against_pinned"]; !contrast.isNull())
    result.againstPinned = {differenceFrom(contrast["latency"]), differenceFrom(contrast["throughput"])};
  return result;
}

void takeCpuAnswer(Playground& page, const val& json) {
  CpuAnswer answer{.cpu = json["cpu"].as<std::string>()};
  for (const val& result : emscripten::vecFromJSArray<val>(json["results"]))
    answer.results.push_back(cpuResultFrom(result, page.workspace.document().files()));
  page.workspace.find<CpuFeature>()->receive(std::move(answer));
}

void takeCpuFailure(Playground& page, std::string reason) {
  page.workspace.find<CpuFeature>()->receive({.failure = std::move(reason)});
}

bool admitChosenFile(Playground& page, const std::string& name, double size) {
  return admitFile(page.workspace, name, static_cast<uint64_t>(size));
}

void openChosenFiles(Playground& page, const val& chosen, bool toAdd) {
  std::vector<ChosenFile> files;
  for (const val& file : emscripten::vecFromJSArray<val>(chosen))
    files.push_back({file["name"].as<std::string>(), file["bytes"].as<std::string>()});
  (toAdd ? addFiles : openFiles)(page.workspace, std::move(files));
}

void refuseFile(Playground& page, std::string message) {
  page.workspace.notices().post({Notice::Is::BadLink, std::move(message)});
}

void saveText(Playground& page) { saveSource(page.workspace); }

val takeDownloads(Playground& page) {
  val files = val::array();
  for (const auto& [name, mediaType, contents] : page.browser.takeDownloads()) {
    val file = val::object();
    file.set("name", name);
    file.set("mediaType", mediaType);
    file.set("contents", contents);
    files.call<void>("push", file);
  }
  return files;
}

}  // namespace

Playground::Playground(val page)
    : browser(std::move(page)), workspace(browser, featureTable(), exampleFiles().front().contents) {}

EMSCRIPTEN_BINDINGS(spillway) {
  emscripten::value_object<Progress>("Progress")
      .field("hasNews", &Progress::hasNews)
      .field("hasMore", &Progress::hasMore);

  const PlaygroundClass exported("Playground");
  exported.constructor<val>()
      .function("openScreen", &openScreen)
      .function("openPlainPage", &openPlainPage)
      .function("work", &workForSlice)
      .function("clipboardAnswered", &takeClipboardAnswer)
      .function("cpuAnswered", &takeCpuAnswer)
      .function("cpuFailed", &takeCpuFailure)
      .function("admitFile", &admitChosenFile)
      .function("openFiles", &openChosenFiles)
      .function("refuse", &refuseFile)
      .function("saveSource", &saveText)
      .function("takeDownloads", &takeDownloads);
  exportKeeping(exported);
  exportScripting(exported);
}

}  // namespace spillway::web
