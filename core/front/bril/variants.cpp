#include "core/front/bril/variants.h"

namespace spillway::bril {

// The parameters are the first names.
std::vector<Variant> variantsOf(const Function& function) {
  std::vector<Variant> variants;
  variants.reserve(function.names.size());
  for (const Mention& parameter : function.parameters) variants.push_back({parameter.name, parameter.types.first()});
  for (const bool ofShadows : {false, true}) {
    for (const NameId id : function.names.ids()) {
      if (function.names[id].isShadow != ofShadows) continue;
      for (const ValueType type : function.names[id].types) {
        const bool isParameter = indexOf(id) < function.parameters.size() && variants[indexOf(id)].type == type;
        if (!isParameter) variants.push_back({id, type});
      }
    }
  }
  return variants;
}

}  // namespace spillway::bril
