#include "core/front/assembled/unit.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/front/assembled/contents.h"
#include "core/front/assembled/line_index.h"
#include "core/front/assembled/names.h"
#include "core/meta/runtime_entry.h"

namespace spillway::assembled {
namespace {

using front::Joint;
using Binding = Assembly::Symbol::Binding;

/// A symbol of the program, and a distance from it.
struct Place {
  Symbol symbol;
  int64_t offset = 0;
};

class AssemblyUnit : public front::Unit {
 public:
  explicit AssemblyUnit(File file) : file_(std::move(file)), lines_(file_.text) {}

  void declare(const Joint& joint) override {
    division_ = divide(file_.assembly, [&](std::string_view name) {
      return file_.headers.contains(name) || joint.called.contains(name);
    });
    checkHeaders(joint);
    for (const Stretch& stretch : division_.stretches)
      owners_.push_back(stretch.isCode ? Symbol(declareFunction(stretch, joint)) : joint.builder.declareData());
    const auto isExported = [](const Assembly::Symbol& each) {
      return each.is == Assembly::Symbol::Is::Label && each.binding != Binding::Local;
    };
    exportsAll_ = std::none_of(symbols().begin(), symbols().end(), isExported);
    for (const SymbolId id : symbols().ids()) offer(id, joint);
  }

  void define(const Joint& joint) override {
    for (const auto& [id, item] : commons_) defineCommon(symbols()[id], item, joint);
    for (size_t index = 0; index < owners_.size(); ++index) {
      const Stretch& stretch = division_.stretches[index];
      stretch.isCode ? defineFunction(stretch, owners_[index].function(), joint)
                     : defineData(stretch, owners_[index].data(), joint);
    }
  }

 private:
  const IdMap<SymbolId, Assembly::Symbol>& symbols() const { return file_.assembly.symbols; }

  PositionId locate(Span span, const Joint& joint) const {
    return joint.builder.at({joint.file, lines_.lineOf(span), lines_.columnOf(span)});
  }

  Span spanOf(const Stretch& stretch) const {
    if (stretch.symbol != kNo<SymbolId>) return symbols()[stretch.symbol].span;
    const Assembly::Section& section = file_.assembly.sections[stretch.section];
    return section.pieces.empty() ? Span() : section.pieces.front().span;
  }

  const Header* headerOf(const Stretch& stretch) const {
    const auto found = file_.headers.find(nameOf(stretch, file_.assembly));
    return stretch.isFunction && found != file_.headers.end() ? &found->second : nullptr;
  }

  void checkHeaders(const Joint& joint) const {
    std::set<std::string_view> functions;
    for (const SymbolId id : symbols().ids()) {
      if (division_.namesFunction[id]) functions.insert(plainNameOf(symbols()[id]));
    }
    for (const auto& [name, header] : file_.headers) {
      if (header.parameters.size() > limits::kParameters)
        joint.diagnostics.error(header.name,
                                fmt::format("a function may have at most {} parameters", limits::kParameters));
      if (functions.contains(name) || joint.diagnostics.full()) continue;
      Suggestion suggestion(name);
      bool isLabel = false;
      for (const Assembly::Symbol& symbol : symbols()) {
        if (symbol.is != Assembly::Symbol::Is::Label) continue;
        isLabel = isLabel || symbol.name == name;
        suggestion.consider(symbol.name);
      }
      if (isLabel) {
        joint.diagnostics.error(header.name, "no instruction follows the label " + inQuotes(name));
      } else {
        joint.diagnostics.error(header.name, "no label in this file is called " + inQuotes(name), suggestion.hint());
      }
    }
  }

  FunctionId declareFunction(const Stretch& stretch, const Joint& joint) const {
    const std::string name = nameOf(stretch, file_.assembly);
    const Header* header = headerOf(stretch);
    const Type usual = name == "main" || name == "_start" ? Type::I32 : Type::I64;
    const FunctionId id =
        joint.builder.declare(name, header != nullptr ? header->result : usual, locate(spanOf(stretch), joint));
    if (header == nullptr) return id;
    program::FunctionBuilder function = joint.builder.define(id);
    std::vector<VariableId> parameters;
    for (const Header::Parameter& parameter : header->parameters)
      parameters.push_back(function.at(locate(parameter.span, joint)).variable(parameter.name, parameter.type));
    function.takes(parameters);
    if (header->isVariadic) function.takesMore();
    return id;
  }

  // A text without directives, as Compiler Explorer shows one, has lost its `.globl` lines.
  bool isOffered(const Assembly::Symbol& symbol) const {
    return symbol.binding != Binding::Local || (exportsAll_ && !symbol.isTemporary && !symbol.name.empty());
  }

  void offer(SymbolId id, const Joint& joint) {
    const Assembly::Symbol& symbol = symbols()[id];
    front::Export offered = {.line = {lines_.lineOf(symbol.span), joint.file},
                             .isAssembly = true,
                             .isWeak = symbol.binding != Binding::Global};
    if (symbol.is == Assembly::Symbol::Is::Common) {
      offered.symbol = commons_[id] = joint.builder.declareData();
      offered.isWeak = true;
      return joint.offer(symbol.name, symbol.span, offered);
    }
    if (symbol.is != Assembly::Symbol::Is::Label || !isOffered(symbol) || !division_.hasHome(id)) return;
    const Stretch& home = division_.stretches[division_.homes[id]];
    const bool isInner = symbol.binding == Binding::Local && home.isCode && !division_.namesFunction[id];
    if (symbol.value != home.start || isInner) return;
    offered.symbol = owners_[division_.homes[id]];
    if (home.isCode && headerOf(home) != nullptr)
      offered.prototype = joint.builder.draft().functions[offered.symbol.function()].prototype();
    joint.offer(plainNameOf(symbol), symbol.span, offered);
  }

  // Of several `.comm`s the first holds the bytes, and grows to suit the others.
  void defineCommon(const Assembly::Symbol& symbol, DataId own, const Joint& joint) const {
    if (symbol.value > limits::kDataBytes || !program::isAlignment(symbol.alignment))
      return joint.diagnostics.error(symbol.span, inQuotes(symbol.name) + " is too large, or too strictly aligned");
    const Symbol holder = joint.exports.find(symbol.name)->symbol;
    const program::Data wanted = {.name = symbol.name,
                                  .position = locate(symbol.span, joint),
                                  .size = static_cast<uint32_t>(symbol.value),
                                  .alignment = symbol.alignment};
    joint.builder.defineData(own, holder == Symbol(own) ? wanted : program::Data{wanted.name, wanted.position});
    if (holder.is() != Symbol::Is::Data || indexOf(holder.data()) >= indexOf(own)) return;
    program::Data shared = joint.builder.draft().data[holder.data()];
    if (shared.sourceType != kNo<program::SourceTypeId> || shared.followsPrevious) return;
    shared.size = std::max(shared.size, wanted.size);
    shared.alignment = std::max(shared.alignment, wanted.alignment);
    joint.builder.defineData(holder.data(), std::move(shared));
  }

  void defineFunction(const Stretch& stretch, FunctionId id, const Joint& joint) {
    program::MachineCode code = codeOf(stretch, file_, division_, [&](Span span) { return locate(span, joint); });
    code.hasStatedTypes = headerOf(stretch) != nullptr;
    code.relocations = relocationsIn(stretch, joint);
    const front::Export* offered = joint.exports.find(nameOf(stretch, file_.assembly));
    program::FunctionBuilder function = joint.builder.define(id);
    if (offered == nullptr || offered->symbol != Symbol(id)) function.makeLocal();
    function.endAsAssembly(std::move(code));
  }

  void defineData(const Stretch& stretch, DataId id, const Joint& joint) {
    program::Data data = dataOf(stretch, file_, joint.builder);
    data.name = nameOf(stretch, file_.assembly);
    data.position = locate(spanOf(stretch), joint);
    for (const Relocation& each : relocationsIn(stretch, joint)) {
      if (each.form.size == sizeOf(Type::Ptr) && !each.form.isRelative) {
        data.addresses.push_back({each.offset, each.target, each.addend});
      } else {
        data.relocations.push_back(each);
      }
    }
    joint.builder.defineData(id, std::move(data));
  }

  std::vector<Relocation> relocationsIn(const Stretch& stretch, const Joint& joint) {
    const std::vector<Assembly::Relocation>& all = file_.assembly.sections[stretch.section].relocations;
    const auto isEarlier = [&](const Assembly::Relocation& each) { return each.offset < stretch.start; };
    std::vector<Relocation> relocations;
    auto each = std::partition_point(all.begin(), all.end(), isEarlier);
    for (; each != all.end() && each->offset < stretch.end; ++each) {
      const std::optional<Place> place = destinationOf(*each, joint);
      if (!place) continue;
      const int64_t bytesAfter = each->form.isRelative ? int64_t{each->origin} - each->offset - each->form.size : 0;
      const auto addend = static_cast<uint64_t>(place->offset) + static_cast<uint64_t>(each->addend);
      relocations.push_back({each->offset - stretch.start, place->symbol, static_cast<int64_t>(addend),
                             static_cast<int32_t>(bytesAfter), each->form});
    }
    return relocations;
  }

  /// None after an error, and where the bytes are to stay zeros: a weak name that nothing defines is null.
  std::optional<Place> destinationOf(const Assembly::Relocation& relocation, const Joint& joint) {
    const Assembly::Symbol& target = symbols()[relocation.target];
    const std::optional<Place> place = placeOf(relocation.target, joint);
    if (!place && target.binding != Binding::Weak) {
      if (unknown_.insert(relocation.target).second) reportUnknown(target.name, relocation.span, file_.assembly, joint);
      return std::nullopt;
    }
    if (relocation.isThroughGot) return Place{cellFor(relocation, place, joint)};
    return place || !relocation.form.isRelative ? place : Place{stubOf(RuntimeEntry::TrapNull)};
  }

  std::optional<Place> placeOf(SymbolId id, const Joint& joint) const {
    const Assembly::Symbol& symbol = symbols()[id];
    const bool isOwn = symbol.is == Assembly::Symbol::Is::Label && division_.hasHome(id);
    if (!isOwn || symbol.binding == Binding::Weak) {
      if (const std::optional<Symbol> outside = findOutside(plainNameOf(symbol), joint.exports)) return Place{*outside};
    }
    if (!isOwn) return std::nullopt;
    const uint32_t home = division_.homes[id];
    return Place{owners_[home], static_cast<int64_t>(symbol.value - division_.stretches[home].start)};
  }

  /// An entry of the global offset table.
  DataId cellFor(const Assembly::Relocation& relocation, std::optional<Place> place, const Joint& joint) {
    const auto [entry, isNew] = cells_.try_emplace(relocation.target);
    if (!isNew) return entry->second;
    const uint32_t size = sizeOf(Type::Ptr);
    program::Data cell = {.name = symbols()[relocation.target].name + "@GOTPCREL",
                          .position = locate(relocation.span, joint),
                          .isConstant = true,
                          .size = size,
                          .alignment = size,
                          .sourceType = joint.builder.addType({.name = "ptr", .size = size, .scalar = Type::Ptr})};
    if (place) cell.addresses = {{0, place->symbol, place->offset}};
    entry->second = joint.builder.declareData();
    joint.builder.defineData(entry->second, std::move(cell));
    return entry->second;
  }

  File file_;
  LineIndex lines_;
  Division division_;
  std::vector<Symbol> owners_;  // what each stretch is in the program
  bool exportsAll_ = false;
  std::map<SymbolId, DataId> commons_;
  std::map<SymbolId, DataId> cells_;
  std::set<SymbolId> unknown_;
};

}  // namespace

std::unique_ptr<front::Unit> parse(const SourceFile& file, Diagnostics& diagnostics) {
  File read = readFile(file, diagnostics);
  return diagnostics.hasErrors() ? nullptr : std::make_unique<AssemblyUnit>(std::move(read));
}

}  // namespace spillway::assembled
