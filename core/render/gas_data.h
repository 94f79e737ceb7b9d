#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/compile/compilation.h"
#include "core/render/gas_names.h"

namespace spillway::render {

/// An instruction or a directive, indented, with its comment if it has one.
std::string gasLine(std::string_view statement, std::string_view comment = {});

/// Nothing for an alignment of 1.
std::string gasAlignment(uint32_t bytes);

/// Directives for these bytes, as numbers of that type if they are whole ones.
std::string gasBytes(std::span<const uint8_t> bytes, Type element = Type::I8);

/// The same for a run that may end in zeros which `bytes` lacks, and of which the linker fills in parts. `owner` is the
/// label at its start.
std::string gasBytes(std::span<const uint8_t> bytes, Slice run, std::span<const Relocation> relocations, Type element,
                     std::string_view owner, const GasNames& names);

/// Those items that are wanted, each with its label and in its section.
std::string gasItems(const Compilation& compilation, const IdMap<DataId, bool>& areWanted, const GasNames& names);

}  // namespace spillway::render
