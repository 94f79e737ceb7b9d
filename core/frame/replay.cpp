#include "core/frame/replay.h"

#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/diagnostic.h"
#include "core/base/words.h"
#include "core/frame/frame_map.h"

namespace spillway {
namespace {

using Json = nlohmann::ordered_json;

enum class Step : uint8_t { Rbp, FreeRbp, Rescue, Finish, Spill, Slots, Outgoing, Call, InArg, OutArg };
constexpr std::array<std::string_view, 10> kStepNames = {"rbp",   "freeRbp",  "rescue", "finish", "spill",
                                                         "slots", "outgoing", "call",   "inArg",  "outArg"};

constexpr bool needsFinishedFrame(Step step) { return step == Step::InArg || step == Step::OutArg; }

constexpr bool takesArgument(Step step) {
  return step == Step::Spill || step == Step::Slots || step == Step::Outgoing || step == Step::Call ||
         needsFinishedFrame(step);
}

// Copying and printing a JSON value recurse, so the depth of one has to be bounded.
constexpr int kMaxDepth = 32;

Json parseShallow(std::string_view line) {
  bool tooDeep = false;
  const auto keep = [&](int depth, Json::parse_event_t, Json&) {
    tooDeep = tooDeep || depth > kMaxDepth;
    return !tooDeep;
  };
  Json value = Json::parse(line, keep, false);
  return tooDeep ? Json() : value;
}

std::optional<int64_t> sizeIn(const Json& value) {
  if (!value.is_number_unsigned() || value.get<uint64_t>() > INT32_MAX) return std::nullopt;
  return value.get<int64_t>();
}

Result<FrameMap::Config> readConfig(const Json& line) {
  struct Field {
    const char* name;
    int64_t FrameMap::Config::*member;
    int64_t least;
    int64_t most;
  };
  constexpr int64_t kLargestUnit = 1 << 16;
  constexpr Field kFields[] = {{"word", &FrameMap::Config::wordSize, 1, kLargestUnit},
                               {"align", &FrameMap::Config::alignment, 1, kLargestUnit},
                               {"ret", &FrameMap::Config::returnAddressSize, 0, kLargestUnit},
                               {"minOut", &FrameMap::Config::minimumOutgoingSize, 0, INT32_MAX},
                               {"maxFrame", &FrameMap::Config::maximumFrameSize, 0, INT32_MAX}};
  if (!line.contains("cfg") || !line["cfg"].is_object()) return Failure{"expected \"cfg\", an object"};
  FrameMap::Config config;
  for (const Field& field : kFields) {
    const std::optional<int64_t> value =
        line["cfg"].contains(field.name) ? sizeIn(line["cfg"][field.name]) : std::nullopt;
    if (!value || *value < field.least || *value > field.most) {
      return Failure{
          fmt::format("\"cfg\" needs \"{}\", a whole number from {} to {}", field.name, field.least, field.most)};
    }
    config.*field.member = *value;
  }
  return config;
}

class Replay {
 public:
  explicit Replay(const FrameMap::Config& config) : map_(config) {}

  std::optional<Failure> apply(const Json& operation) {
    if (!operation.is_array() || operation.empty() || !operation[0].is_string()) {
      return Failure{"expected a list that starts with a name, like [\"spill\", \"QWORD\"]"};
    }
    const std::string name = operation[0].get<std::string>();
    const std::optional<size_t> index = findWord(name, kStepNames);
    if (!index)
      return Failure{fmt::format("no operation is called {}; {}", inQuotes(name), hintAmong(name, kStepNames))};
    const auto step = static_cast<Step>(*index);
    const size_t argumentCount = takesArgument(step) ? 1 : 0;
    if (operation.size() != argumentCount + 1)
      return Failure{fmt::format("'{}' takes {}", name, counted(argumentCount, "argument"))};
    if (step == Step::Finish && map_.isFinished()) return Failure{"the frame is already finished"};
    if (needsFinishedFrame(step) != map_.isFinished()) {
      return Failure{fmt::format("'{}' must come {} 'finish'", name, map_.isFinished() ? "before" : "after")};
    }
    rows_.emplace_back();
    std::optional<Failure> failure = step == Step::Spill   ? spill(operation[1])
                                     : takesArgument(step) ? applySized(step, operation[1])
                                                           : applyPlain(step);
    rows_.back().currentSize = map_.currentFrameSize();
    return failure;
  }

  bool isFinished() const { return map_.isFinished(); }

  void writeResults(Json& line) {
    Json raw = Json::array();
    Json offsets = Json::array();
    Json sizes = Json::array();
    for (const Row& row : rows_) {
      raw.push_back(row.slot ? Json(row.slot->rawOffset) : Json());
      offsets.push_back(row.slot && !row.isFreed && !bailsOut_ ? Json(map_.offsetOf(*row.slot)) : Json());
      sizes.push_back(row.currentSize);
    }
    line["raw"] = std::move(raw);
    line["off"] = std::move(offsets);
    line["cur"] = std::move(sizes);
    line["frameSize"] = map_.frameSize();
    line["totalFrameSize"] = map_.totalFrameSize();
    line["outgoingSize"] = map_.outgoingSize();
    line["frameNeedsAllocating"] = map_.needsAllocating();
    line["accessesCallerFrame"] = map_.accessesCallerFrame();
    line["bailout"] = bailsOut_;
  }

 private:
  struct Row {
    std::optional<StackSlot> slot;
    bool isFreed = false;
    int64_t currentSize = 0;
  };

  std::optional<Failure> applyPlain(Step step) {
    if (step == Step::Rbp) {
      if (!map_.canAllocateRbpSlot()) return Failure{"'rbp' must be the first slot"};
      rbpRow_ = rows_.size() - 1;
      rows_.back().slot = map_.allocateRbpSlot();
    } else if (step == Step::FreeRbp) {
      if (!map_.canFreeRbpSlot()) return Failure{"'freeRbp' needs rbp's slot to be the only one"};
      map_.freeRbpSlot();
      rows_[rbpRow_].isFreed = true;
    } else if (step == Step::Rescue) {
      rows_.back().slot = map_.allocateRescueSlot();
    } else {
      bailsOut_ = map_.finish().has_value();
    }
    return std::nullopt;
  }

  std::optional<Failure> spill(const Json& argument) {
    const std::optional<Kind> kind = argument.is_string() ? kindNamed(argument.get<std::string>()) : std::nullopt;
    if (!kind) return Failure{"'spill' takes the name of a kind, such as \"QWORD\" or \"V128_SINGLE\""};
    rows_.back().slot = map_.allocateSpillSlot(*kind);
    return std::nullopt;
  }

  std::optional<Failure> applySized(Step step, const Json& argument) {
    constexpr int64_t kLargestFrame = int64_t{1} << 52;
    const std::optional<int64_t> number = sizeIn(argument);
    if (!number) return Failure{fmt::format("expected a whole number from 0 to {}", INT32_MAX)};
    if (map_.currentFrameSize() > kLargestFrame) return Failure{"the frame has outgrown any address space"};
    if (step == Step::Slots) rows_.back().slot = map_.allocateStackSlots(*number);
    if (step == Step::Outgoing || step == Step::Call) map_.reserveOutgoing(*number);
    if (step == Step::InArg) rows_.back().slot = StackSlot::incoming(*number);
    if (step == Step::OutArg) rows_.back().slot = StackSlot::outgoing(*number);
    return std::nullopt;
  }

  FrameMap map_;
  std::vector<Row> rows_;
  size_t rbpRow_ = 0;
  bool bailsOut_ = false;
};

}  // namespace

Result<std::string> replayFrame(std::string_view line) {
  Json object = parseShallow(line);
  if (!object.is_object()) return Failure{"expected a JSON object with \"cfg\" and \"ops\""};
  const Result<FrameMap::Config> config = readConfig(object);
  if (!config) return config.failure();
  if (!object.contains("ops") || !object["ops"].is_array()) return Failure{"expected \"ops\", a list"};
  Replay replay(*config);
  size_t number = 0;
  for (const Json& operation : object["ops"]) {
    ++number;
    if (const auto failure = replay.apply(operation))
      return Failure{fmt::format("operation {}: {}", number, failure->message)};
  }
  if (!replay.isFinished()) return Failure{"the operations lack [\"finish\"]"};
  replay.writeResults(object);
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spillway
