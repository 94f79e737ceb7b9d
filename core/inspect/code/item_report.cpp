#include "core/inspect/code/item_report.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/program/reach.h"

namespace spillway::inspect {
namespace {

using program::SourceType;
using program::SourceTypeId;

/// Takes an item apart as its type says.
class ItemDissector {
 public:
  ItemDissector(const program::Data& item, const program::SourceTypes& types) : item_(item), types_(types) {}

  std::vector<ItemPart> run() {
    if (item_.sourceType != kNo<SourceTypeId>) pending_.push_back({item_.sourceType, 0, ""});
    while (!pending_.empty() && parts_.size() < kMostParts) {
      const Piece piece = std::move(pending_.back());
      pending_.pop_back();
      visit(piece);
    }
    const bool isWhole = pending_.empty() && item_.sourceType != kNo<SourceTypeId>;
    addGapUpTo(item_.size, isWhole ? ItemPart::Is::Padding : ItemPart::Is::Rest);
    return std::move(parts_);
  }

 private:
  static constexpr uint32_t kMostParts = 64;
  static constexpr uint32_t kLongestText = 256;

  struct Piece {
    SourceTypeId type;
    uint32_t offset;
    std::string path;
  };

  void visit(const Piece& piece) {
    const SourceType& type = types_[piece.type];
    if (type.size == 0) return;
    if (type.is == SourceType::Is::Record) {
      for (auto member = type.members.rbegin(); member != type.members.rend(); ++member)
        pending_.push_back({member->type, piece.offset + member->offset, piece.path + '.' + member->name});
    } else if (type.is != SourceType::Is::Array) {
      addLeaf(ItemPart::Is::Number, piece);
    } else if (types_[type.element].scalar == Type::I8) {
      addLeaf(ItemPart::Is::Text, piece);
    } else {
      addElements(piece, type);
    }
  }

  // One more than can be shown is enough to leave some pending.
  void addElements(const Piece& array, const SourceType& type) {
    const uint32_t size = types_[type.element].size;
    for (uint32_t index = std::min(type.size / size, kMostParts + 1); index-- > 0;)
      pending_.push_back({type.element, array.offset + index * size, fmt::format("{}[{}]", array.path, index)});
  }

  void addLeaf(ItemPart::Is is, const Piece& piece) {
    addGapUpTo(piece.offset, ItemPart::Is::Padding);
    ItemPart part = {is, piece.offset, types_[piece.type].size, piece.path, piece.type};
    const uint32_t used = is == ItemPart::Is::Text ? lengthWithoutZeros(part) : part.size;
    part.isCut = used > kLongestText;
    for (uint32_t byte = part.offset; byte < part.offset + std::min(used, kLongestText); ++byte)
      part.bytes.push_back(byte < item_.bytes.size() ? item_.bytes[byte] : 0);
    const auto address = std::partition_point(item_.addresses.begin(), item_.addresses.end(), [&](const auto& each) {
      return each.offset + sizeof(uint64_t) <= part.offset;
    });
    if (address != item_.addresses.end() && address->offset < part.offset + part.size) {
      const bool isWhole = address->offset == part.offset && part.size == sizeof(uint64_t);
      part.is = isWhole ? ItemPart::Is::Address : ItemPart::Is::Rest;
      part.target = address->symbol;
      part.addend = address->addend;
    }
    const auto isInPart = [&](const Relocation& each) {
      return each.offset < part.offset + part.size && part.offset < each.offset + each.form.size;
    };
    if (std::any_of(item_.relocations.begin(), item_.relocations.end(), isInPart)) part.is = ItemPart::Is::Rest;
    end_ = std::max(end_, part.offset + part.size);
    parts_.push_back(std::move(part));
  }

  uint32_t lengthWithoutZeros(const ItemPart& part) const {
    size_t end = std::min<size_t>(part.offset + part.size, item_.bytes.size());
    while (end > part.offset && item_.bytes[end - 1] == 0) --end;
    return end > part.offset ? static_cast<uint32_t>(end) - part.offset : 0;
  }

  void addGapUpTo(uint32_t offset, ItemPart::Is is) {
    if (offset > end_) parts_.push_back({is, end_, offset - end_});
  }

  const program::Data& item_;
  const program::SourceTypes& types_;
  std::vector<Piece> pending_;  // the next is last
  std::vector<ItemPart> parts_;
  uint32_t end_ = 0;
};

}  // namespace

std::vector<ItemReport> reportOnItems(const Compilation& compilation, std::optional<FunctionId> user) {
  const program::Program& program = compilation.program();
  const IdMap<DataId, bool> isShown =
      user ? reachFrom(program, *user).data : IdMap<DataId, bool>(program.data.size(), true);
  std::vector<ItemReport> items;
  for (const DataId id : program.data.ids()) {
    if (isShown[id])
      items.push_back({id, compilation.addressOf(id), ItemDissector(program.data[id], program.sourceTypes).run()});
  }
  std::sort(items.begin(), items.end(), [](const ItemReport& a, const ItemReport& b) { return a.address < b.address; });
  return items;
}

}  // namespace spillway::inspect
