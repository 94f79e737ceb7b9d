#include "core/locate/locate.h"

#include "core/locate/annotations.h"
#include "core/locate/chronicler.h"
#include "core/locate/names.h"

namespace spillway::locate {

object::Locations tabulate(const Compiled& compiled) {
  object::Locations table;
  describeFunction(compiled, table);
  describeInstructions(compiled, table);
  writeChronicle(compiled, table);
  addNames(compiled, table);
  return table;
}

}  // namespace spillway::locate
