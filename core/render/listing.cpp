#include "core/render/listing.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>
#include <variant>

#include <fmt/format.h>

#include "core/base/check.h"
#include "core/ir/literal.h"
#include "core/render/places.h"

namespace spillway::render {
namespace {

std::string_view wordsForPurpose(object::Purpose purpose) {
  using enum object::Purpose;
  // clang-format off
  switch (purpose) {
    case TailCall:             return "tail call";
    case CheckRoom:            return "is there room for the arguments?";
    case ReplaceArguments:     return "replace our own arguments";
    case MakeRoom:             return "no room: call, once for the chain";
    case MarkRoom:             return "tells later tail calls of the room";
    case CountVectors:         return "al counts the vector arguments";
    case SaveArguments:        return "save arguments for va_arg";
    case Guard:                return "guard";
    case SetFramePointer:      return "set frame pointer";
    case Probe:                return "probe the stack";
    case AllocateFrame:        return "make the frame";
    case FreeFrame:            return "drop the frame";
    case GrowStack:            return "make room on the stack";
    case ShrinkStack:          return "give the room back";
    case Borrow:               return "borrow a register";
    case BumpPointer:          return "bump the TLAB's top";
    case WriteHeader:          return "write the header";
    case ZeroBody:             return "zero the body";
    case DivideByMinusOne:     return "dividing by -1";
    case CompareEqualOrNan:    return "equal, or NaN";
    case SaturateConversion:   return "out of range";
    case ConvertLargeUnsigned: return "2^63 or more";
    case AllocationStub:       return "the TLAB is full";
    case Deoptimise:           return "deoptimise";
    case AlignLoop:            return "align the loop";
    default:                   internalFault("a note has a purpose that does not tell all");
  }
  // clang-format on
}

std::string_view wordsForPassing(inspect::Passing step) {
  switch (step) {
    case inspect::Passing::CopyArgument:
      return "copy the argument";
    case inspect::Passing::AddressCopy:
      return "the copy's address";
    case inspect::Passing::AddressResult:
      return "the result's address";
    case inspect::Passing::FetchResult:
      return "fetch the result";
    case inspect::Passing::Receive:
      return "receive the struct";
    case inspect::Passing::FindExtras:
      return "where va_arg will look";
    case inspect::Passing::KeepResultsAddress:
      break;
  }
  return "keep the result's address";
}

struct DutyWriter {
  std::string operator()(std::monostate) const { return ""; }
  std::string operator()(object::Purpose purpose) const { return std::string(wordsForPurpose(purpose)); }
  std::string operator()(inspect::Saving saving) const {
    return fmt::format("{} {}", saving.restores ? "restore" : "save", nameOf(saving.reg));
  }
  std::string operator()(inspect::Realigning to) const { return fmt::format("align rsp to {}", to.alignment); }
  std::string operator()(inspect::TestFor test) const { return fmt::format("{}?", wordsForPurpose(test.rareCase)); }
  std::string operator()(inspect::Throwing) const { return "throw"; }
  std::string operator()(inspect::Passing step) const { return std::string(wordsForPassing(step)); }
  std::string operator()(inspect::StoringArgument store) const {
    return fmt::format("pass argument {}", store.index + 1);
  }
  std::string operator()(Counter counter) const { return fmt::format("count {}", nameOf(counter)); }
  std::string operator()(RuntimeEntry entry) const { return std::string(nameOf(entry)); }
  std::string operator()(const inspect::CalleesParameter& parameter) const {
    return fmt::format("pass {}{} to {}", parameter.isByAddress ? "&" : "", parameter.name, parameter.calleeName);
  }
};

std::string_view verbFor(inspect::Transfer::Is transfer) {
  switch (transfer) {
    case inspect::Transfer::Is::Move:
      return "move";
    case inspect::Transfer::Is::Spill:
      return "spill";
    case inspect::Transfer::Is::Reload:
      return "reload";
    case inspect::Transfer::Is::Load:
      return "load";
    case inspect::Transfer::Is::Park:
      break;
  }
  return "park";
}

std::string wordsForTransfer(const inspect::Transfer& transfer) {
  const std::string verb(verbFor(transfer.is));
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

std::string textOfEntry(const object::JumpTable& table, uint32_t entry, const inspect::FunctionReport& function) {
  const auto& [target, label] = table.entries[entry];
  const int64_t key = table.firstKey + entry;
  if (label.empty()) return fmt::format("{} → {:#x}", key, function.instructions[target].offset);
  return fmt::format("{} → {}", key, label);
}

std::vector<DataRow> dataRowsOf(const inspect::FunctionReport& function, uint32_t mostBytes) {
  std::vector<DataRow> rows;
  const auto end = [&] { return rows.empty() ? 0 : rows.back().bytes.end(); };
  const auto addBytesUpTo = [&](uint32_t limit) {
    while (end() < limit) rows.push_back({{end(), std::min(mostBytes, limit - end())}});
  };
  const std::vector<object::JumpTable>& tables = function.contents.jumpTables;
  for (uint32_t table = 0; table < tables.size(); ++table) {
    addBytesUpTo(tables[table].dataOffset);
    for (uint32_t entry = 0; entry < tables[table].entries.size(); ++entry)
      rows.push_back({{end(), inspect::kJumpTableEntrySize}, table, entry});
  }
  addBytesUpTo(static_cast<uint32_t>(function.data.size()));
  return rows;
}

}  // namespace spillway::render
