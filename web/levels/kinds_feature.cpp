#include "web/levels/kinds_feature.h"

#include <vector>

#include <fmt/format.h>

#include "core/meta/lanes.h"
#include "web/levels/levels.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::string_view registerOf(Kind kind) {
  if (classOf(kind) == RegisterClass::General) return "general";
  if (classOf(kind) == RegisterClass::Mask) return "k";
  return nameOf(Reg::Xmm0, sizeOf(kind)).substr(0, 3);
}

}  // namespace

std::array<std::string, KindsFeature::kColumns.size()> KindsFeature::factsOn(Kind kind) {
  const Type type = numericTypeOf(kind);
  return {std::string(nameOf(kind)),
          std::string(nameOf(type)),
          std::to_string(sizeOf(kind)),
          std::to_string(vectorLength(kind)),
          std::string(nameOf(infoOf(kind).scalar)),
          std::string(registerOf(kind)),
          std::string(1, infoOf(kind).typeCharacter),
          std::string(Levels::kNames[static_cast<size_t>(levelOf(type))])};
}

void KindsFeature::describe(Sheet& sheet) {
  const std::set<Kind> used = usedKinds();
  std::vector<std::string_view> names;
  for (const Kind kind : used) names.push_back(nameOf(kind));
  if (!used.empty()) introduce(sheet, fmt::format("its variables are of {}", fmt::join(names, ", ")));

  const auto table = sheet.table("The machine kinds", std::vector<Phrase>(kColumns.begin(), kColumns.end()));
  for (size_t number = 0; number < kKindCount; ++number) {
    const auto kind = static_cast<Kind>(number);
    const std::string name = fmt::format("kind:{}", nameOf(kind));
    const auto row = sheet.row({}, {.name = name, .isCurrent = used.contains(kind)});
    for (const std::string& fact : factsOn(kind)) sheet.text(fact);
  }
}

bool KindsFeature::hasSomethingToSay() const {
  return hasFunction() && usesTypeThat(isVectorOrMask, workspace().document().listed()->program());
}

std::set<Kind> KindsFeature::usedKinds() const {
  std::set<Kind> kinds;
  if (!hasFunction()) return kinds;
  for (const program::Variable& variable : workspace().document().listed()->program().functions[functionId()].variables)
    kinds.insert(kindOf(variable.type));
  return kinds;
}

}  // namespace spillway::web
