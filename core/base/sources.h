#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/id.h"
#include "core/base/line.h"
#include "core/base/result.h"

namespace spillway {

enum class Language : uint8_t { Sir, Gas, Nasm, Bril };

/// What links, file names and menus know of a language. What reads it is in core/front/languages.h.
struct LanguageInfo {
  Language language;
  std::string_view name;  // for `--lang` and `&lang=`
  std::string_view title;
  std::array<std::string_view, 2> endings;  // the first is the usual one
  std::string_view comment;                 // starts one that lasts to the end of its line
  std::string_view claimMark;               // starts a comment that is meant for us; none in our own language
};

constexpr std::array<LanguageInfo, 4> kLanguages = {{
    {Language::Sir, "sir", "Spillway IR", {".sir"}, ";", ""},
    {Language::Gas, "gas", "GNU assembly", {".s", ".S"}, "#", "#:"},
    {Language::Nasm, "nasm", "NASM", {".asm", ".nasm"}, ";", ";:"},
    {Language::Bril, "bril", "Bril", {".bril", ".json"}, "#", "#:"},
}};

constexpr const LanguageInfo& infoOf(Language language) { return kLanguages[static_cast<size_t>(language)]; }
constexpr std::string_view nameOf(Language language) { return infoOf(language).name; }
constexpr bool isAssembly(Language language) { return language == Language::Gas || language == Language::Nasm; }

Result<Language> languageNamed(std::string_view name);

/// By its ending, if that is one of a language's.
std::optional<Language> languageOfFile(std::string_view name);

/// "program.sir", for a text that has no name, as in the page.
std::string defaultFileName(Language language);

struct SourceFile {
  std::string name;
  Language language = Language::Sir;
  std::string text;  // UTF-8 without a byte order mark, as decodeText gives it

  bool operator==(const SourceFile&) const = default;
};

/// The files of one program. There is at least one, and the first is the one that the user named or opened.
using Sources = IdMap<FileId, SourceFile>;

constexpr size_t kMostFiles = 32;
Failure tooManyFiles();

/// In bytes.
size_t sizeOf(const Sources& sources);

/// A program of one file, which gets the default name unless it has one.
Sources oneFile(std::string text, Language language = Language::Sir, std::string name = {});

}  // namespace spillway
