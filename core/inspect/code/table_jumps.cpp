#include "core/inspect/code/table_jumps.h"

#include <map>
#include <utility>

#include "core/compile/listing.h"
#include "core/decode/decoded.h"

namespace spillway::inspect {
namespace {

/// The instructions of `function` that an item of data leads to, other than its first.
std::vector<uint32_t> casesIn(DataId item, const Compilation& compilation, FunctionId function) {
  const object::Function& code = compilation.function(function);
  std::vector<uint32_t> cases;
  for (const Relocation& entry : compilation.items()[item].relocations) {
    if (entry.target != Symbol(function) || entry.addend <= 0 || entry.addend >= std::ssize(code.code)) continue;
    const uint32_t number = code.instructionAt(static_cast<uint32_t>(entry.addend));
    if (code.instructionOffsets[number] == entry.addend && !isData(compilation, function, number))
      cases.push_back(number);
  }
  return cases;
}

}  // namespace

std::vector<TableJump> findTableJumps(const Compilation& compilation, FunctionId function) {
  if (!compilation.isAssembly(function)) return {};
  const object::Function& code = compilation.function(function);
  std::map<DataId, std::vector<uint32_t>> tables;
  for (const Relocation& relocation : code.relocations) {
    if (relocation.target.is() != Symbol::Is::Data || tables.contains(relocation.target.data())) continue;
    std::vector<uint32_t> cases = casesIn(relocation.target.data(), compilation, function);
    if (!cases.empty()) tables.emplace(relocation.target.data(), std::move(cases));
  }

  std::vector<TableJump> jumps;
  const DataId sole = tables.size() == 1 ? tables.begin()->first : kNo<DataId>;
  DataId latest = sole;
  for (uint32_t number = 0; !tables.empty() && number < code.instructionOffsets.size(); ++number) {
    if (isData(compilation, function, number)) continue;
    for (const Relocation& relocation : relocationsOf(code, number)) {
      if (relocation.target.is() == Symbol::Is::Data && tables.contains(relocation.target.data()))
        latest = relocation.target.data();
    }
    const decode::Decoded decoded = *decode::decodeFirst(code.bytesOf(number));
    const bool isIndirect = decoded.info.mnemonic == ZYDIS_MNEMONIC_JMP && !decoded.info.raw.imm[0].is_relative;
    if (isIndirect && latest != kNo<DataId>) {
      for (const uint32_t target : tables[latest]) jumps.push_back({number, target});
    }
    if (!decoded.mayGoOn()) latest = sole;
  }
  return jumps;
}

}  // namespace spillway::inspect
