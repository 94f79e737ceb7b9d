#include "core/render/listing.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <string_view>
#include <variant>

#include <fmt/format.h>

#include "core/ir/literal.h"
#include "core/render/places.h"

namespace spillway::render {
namespace {

std::string_view wordsForChore(inspect::Chore chore) {
  using enum inspect::Chore;
  // clang-format off
  switch (chore) {
    case SetFramePointer:    return "set frame pointer";
    case Probe:              return "probe the stack";
    case MakeFrame:          return "make the frame";
    case DropFrame:          return "drop the frame";
    case AlignLoop:          return "align the loop";
    case BumpPointer:        return "bump the TLAB's top";
    case WriteHeader:        return "write the header";
    case ZeroBody:           return "zero the body";
    case RefillTlab:         return "the TLAB is full";
    case Guard:              return "guard";
    case Throw:              return "throw";
    case BorrowRegister:     return "borrow a register";
    case CopyArgument:       return "copy the argument";
    case AddressCopy:        return "the copy's address";
    case AddressResult:      return "the result's address";
    case FetchResult:        return "fetch the result";
    case KeepResultsAddress: break;
  }
  // clang-format on
  return "keep the result's address";
}

struct DutyWriter {
  std::string operator()(std::monostate) const { return ""; }
  std::string operator()(inspect::Chore chore) const { return std::string(wordsForChore(chore)); }
  std::string operator()(inspect::Saving saving) const {
    return fmt::format("{} {}", saving.restores ? "restore" : "save", nameOf(saving.reg));
  }
  std::string operator()(inspect::Realigning to) const { return fmt::format("align rsp to {}", to.alignment); }
  std::string operator()(inspect::RareCase rare) const {
    constexpr std::array<std::string_view, 4> kCases = {"dividing by -1", "equal, or NaN", "out of range",
                                                        "2^63 or more"};
    return fmt::format("{}{}", kCases[static_cast<size_t>(rare.is)], rare.isTest ? "?" : "");
  }
  std::string operator()(Counter counter) const { return fmt::format("count {}", nameOf(counter)); }
  std::string operator()(RuntimeEntry entry) const { return std::string(nameOf(entry)); }
  std::string operator()(const inspect::CalleesParameter& parameter) const {
    return fmt::format("pass {}{} to {}", parameter.isByAddress ? "&" : "", parameter.name, parameter.calleeName);
  }
};

std::string wordsForTransfer(const inspect::Transfer& transfer) {
  constexpr std::array<std::string_view, 5> kVerbs = {"move", "spill", "reload", "load", "park"};
  const std::string verb(kVerbs[static_cast<size_t>(transfer.is)]);
  return transfer.holders.variables.empty() ? verb : verb + ' ' + textOf(transfer.holders);
}

std::string textOfLane(std::span<const uint8_t> bytes, Type type) {
  uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), sizeOf(type));
  return isFloat(type) ? literalText(bits, type) : fmt::format("{:#x}", bits);
}

}  // namespace

std::string textOf(const inspect::Note& note) {
  const std::string duty = std::visit(DutyWriter(), note.duty);
  if (!note.transfer) return duty;
  return duty + (duty.empty() ? "" : ", ") + wordsForTransfer(*note.transfer);
}

std::string textOf(const inspect::ConstantReport& constant, const inspect::FunctionReport& function) {
  const std::span<const uint8_t> bytes = constant.bytes.of(function.data);
  if (constant.laneType == Type::None) return stringLiteral(std::string(bytes.begin(), bytes.end()));
  std::vector<std::string> lanes;
  for (size_t at = 0; at < bytes.size(); at += sizeOf(constant.laneType))
    lanes.push_back(textOfLane(bytes.subspan(at), constant.laneType));
  return lanes.size() == 1 ? lanes[0] : fmt::format("[{}]", fmt::join(lanes, ", "));
}

std::string textOfEntry(const inspect::JumpTableReport& table, uint32_t entry,
                        const inspect::FunctionReport& function) {
  const auto& [target, label] = table.entries[entry];
  if (label.empty()) return fmt::format("{} → {:#x}", entry, function.instructions[target].offset);
  return fmt::format("{} → {}", entry, label);
}

std::vector<DataRow> dataRowsOf(const inspect::FunctionReport& function, uint32_t mostBytes) {
  std::vector<DataRow> rows;
  const auto end = [&] { return rows.empty() ? 0 : rows.back().bytes.end(); };
  const auto addBytesUpTo = [&](uint32_t limit) {
    while (end() < limit) rows.push_back({{end(), std::min(mostBytes, limit - end())}});
  };
  const std::vector<inspect::JumpTableReport>& tables = function.contents.jumpTables;
  for (uint32_t table = 0; table < tables.size(); ++table) {
    addBytesUpTo(tables[table].offset);
    for (uint32_t entry = 0; entry < tables[table].entries.size(); ++entry)
      rows.push_back({{end(), inspect::JumpTableReport::kEntrySize}, table, entry});
  }
  addBytesUpTo(static_cast<uint32_t>(function.data.size()));
  return rows;
}

}  // namespace spillway::render
