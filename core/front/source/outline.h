#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/meta/ids.h"

namespace spillway::front {

/// What an editor needs to know of a text, in any language: as much as can be read, even if it has errors. If it has
/// none, its functions are in the order of the Program's of that file, and its variables have their ids there. A type
/// is as the text would write it, and empty where it is not known.
struct Outline {
  struct Variable {
    std::string name;
    std::string type;
    std::vector<Span> mentions;  // every place that names it, in order
  };

  struct Label {
    std::string name;
    uint32_t line = 0;
  };

  struct Function {
    std::string name;
    std::string signature;  // `(i32, i32) -> i64`
    IdMap<VariableId, Variable> variables;
    std::vector<Label> labels;
  };

  struct Field {
    std::string name;
    std::string type;
  };

  struct Class {
    std::string name;
    std::vector<Field> fields;
  };

  IdMap<FunctionId, Function> functions;
  std::vector<Class> classes;
  std::vector<Class> structs;
  std::vector<Field> data;
};

}  // namespace spillway::front
