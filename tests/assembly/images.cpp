#include "tests/assembly/images.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "core/base/sources.h"
#include "core/front/assembly/assemble.h"
#include "tests/assembly/soundness.h"
#include "tests/shell/scratch.h"

namespace spillway::assembly::test {
namespace {

using object::Assembly;

const std::map<std::string, int64_t> kSectionAddresses = {
    {".text", 0x10'0000}, {".rodata", 0x20'0000}, {".data", 0x30'0000}, {".bss", 0x40'0000}};
constexpr int64_t kAddressOfPuts = 0x50'0000;

std::string nameOfSection(const Assembly::Section& section) { return section.name.empty() ? ".text" : section.name; }

int64_t addressOfSymbol(const Assembly& assembly, const Assembly::Symbol& symbol) {
  if (symbol.is != Assembly::Symbol::Is::Label) return kAddressOfPuts;
  return kSectionAddresses.at(nameOfSection(assembly.sections[symbol.section])) + static_cast<int64_t>(symbol.value);
}

std::string hexadecimal(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{}{:02x}", text.empty() ? "" : " ", static_cast<uint8_t>(byte));
  return text;
}

/// If it is refused, the image has only the messages.
Image imageByOwnAssembler(const std::string& text, Dialect dialect) {
  const testing_support::Scratch scratch;
  scratch.write("source", text);
  std::string script = fmt::format("puts = {}; SECTIONS {{", kAddressOfPuts);
  std::string extraction;
  for (const auto& [name, address] : kSectionAddresses) {
    script += fmt::format(" {0} {1} : {{ *({0}) }}", name, address);
    if (name != ".bss") extraction += fmt::format(" && objcopy -O binary -j {0} linked bytes{0}", name);
  }
  scratch.write("script", script + " }");
  const std::string command = fmt::format(
      "cd '{}' && ({} source -o object && ld --no-check-sections -T script object -o linked{}) > messages 2>&1",
      scratch.path(), dialect == Dialect::Gas ? "as --64" : "nasm -f elf64", extraction);
  if (std::system(command.c_str()) != 0) return {{"messages", scratch.read("messages")}};
  Image image;
  for (const auto& [name, address] : kSectionAddresses) {
    std::string bytes = scratch.read("bytes" + name);
    if (!bytes.empty()) image[name] = std::move(bytes);
  }
  return image;
}

std::string_view statementAt(const Assembly& assembly, const std::string& name, size_t offset, std::string_view text) {
  for (const Assembly::Section& section : assembly.sections) {
    for (const Assembly::Piece& piece : section.pieces) {
      if (nameOfSection(section) == name && offset < piece.offset + piece.size) return piece.span.of(text);
    }
  }
  return "the end of a section";
}

}  // namespace

Assembled assembled(const std::string& text, Dialect dialect, std::string_view fileName) {
  Diagnostics diagnostics;
  Assembled result{assemble(text, dialect, diagnostics, fileName), ""};
  requireSound(result.assembly, text);
  for (const Diagnostic& diagnostic : std::move(diagnostics).locatedIn(SourceFile{.text = text})) {
    result.messages += fmt::format("{}:{}: {}: {}\n", diagnostic.line.number(), diagnostic.column,
                                   nameOf(diagnostic.severity), diagnostic.message);
  }
  return result;
}

Image imageOf(const Assembly& assembly) {
  Image image;
  for (const Assembly::Section& section : assembly.sections) {
    const std::string name = nameOfSection(section);
    if (section.size == 0 || name == ".bss") continue;
    std::string& bytes = image[name];
    bytes.assign(section.bytes.begin(), section.bytes.end()).resize(section.size);
    for (const Assembly::Relocation& relocation : section.relocations) {
      int64_t value = addressOfSymbol(assembly, assembly.symbols[relocation.target]) + relocation.addend;
      if (relocation.form.isRelative) value -= kSectionAddresses.at(name) + relocation.origin;
      for (size_t index = 0; index < relocation.form.size; ++index)
        bytes[relocation.offset + index] = static_cast<char>(value >> (8 * index));
    }
  }
  return image;
}

std::string codeOf(const std::string& text, Dialect dialect) {
  const Assembled result = assembled(text, dialect);
  return result.messages.empty() ? hexadecimal(imageOf(result.assembly)[".text"]) : result.messages;
}

bool hasOwnAssembler(Dialect dialect) { return imageByOwnAssembler("syscall\n", dialect)[".text"] == "\x0f\x05"; }

std::string firstDifference(const std::string& ours, const std::string& theirs, Dialect dialect) {
  const Assembled result = assembled(ours, dialect);
  if (!result.messages.empty()) return result.messages;
  Image made = imageOf(result.assembly);
  Image wanted = imageByOwnAssembler(theirs, dialect);
  if (wanted.contains("messages")) return wanted["messages"];
  for (const auto& [name, address] : kSectionAddresses) {
    const std::string& a = made[name];
    const std::string& b = wanted[name];
    if (a == b) continue;
    const size_t offset = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
    return fmt::format("{}: from byte {} of {}, we have {} for {}", statementAt(result.assembly, name, offset, ours),
                       offset, name, hexadecimal(a.substr(offset, 8)), hexadecimal(b.substr(offset, 8)));
  }
  return "";
}

}  // namespace spillway::assembly::test
