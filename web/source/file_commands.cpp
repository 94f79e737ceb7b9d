#include "web/source/file_commands.h"

#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "web/document/file_names.h"
#include "web/workspace/roles.h"

namespace spillway::web {

void FileCommands::describe(Sheet& sheet) {
  {
    const auto line = sheet.line();
    describeTabs(sheet);
    describeShownFile(sheet);
    describeLanguages(sheet);
    describeAdding(sheet);
  }
  if (renaming_ && renaming_->file != files()[files().shown()].name) renaming_.reset();
  if (renaming_) describeRenaming(sheet);
}

void FileCommands::describeTabs(Sheet& sheet) {
  if (files().size() == 1) return;
  std::vector<Sheet::Alternative> names;
  for (const FileId file : files().ids()) names.push_back({files()[file].name});
  if (const auto picked = sheet.choice({"files:shown", "Shown file"}, names, files()[files().shown()].name))
    workspace_.showFile(idAt<FileId>(*picked));
}

void FileCommands::describeLanguages(Sheet& sheet) {
  std::vector<Sheet::Alternative> languages;
  languages.reserve(kLanguages.size());
  for (const LanguageInfo& info : kLanguages) languages.push_back({info.name, info.title});
  const Language present = workspace_.document().language();
  const auto picked =
      sheet.choice({"language", "Language", "The language that this file is read as"}, languages, nameOf(present));
  if (!picked || kLanguages[*picked].language == present) return;
  // Nobody means an example to be read as what it is not.
  Exemplar* examples = workspace_.find<Exemplar>();
  if (examples != nullptr && examples->swapExampleFor(kLanguages[*picked].language)) return;
  workspace_.setLanguage(files().shown(), kLanguages[*picked].language);
}

void FileCommands::describeAdding(Sheet& sheet) {
  const auto menu = sheet.menu({.id = "files:add",
                                .label = "Add a tab",
                                .hint = "Add a file, in any language. All of them make one program",
                                .isEnabled = files().hasRoomFor(1)});
  if (!menu || !files().hasRoomFor(1)) return;
  sheet.subheading("Add a file to the program");
  for (const LanguageInfo& info : kLanguages) {
    if (!sheet.item({fmt::format("files:add={}", info.name), std::string(info.title)})) continue;
    files().add({"file", info.language, ""});
    followChange();
  }
  if (sheet.item({"files:open", "From this computer…"})) workspace_.host().chooseFiles(true);
  for (size_t index = files().removed().size(); index-- > 0;) {
    if (!sheet.item({fmt::format("files:back:{}", index), "Bring back " + files().removed()[index].name})) continue;
    files().bringBack(index);
    followChange();
  }
}

void FileCommands::describeShownFile(Sheet& sheet) {
  if (files().size() == 1) return;
  const auto menu = sheet.menu({"files:menu", "This file", "Rename or remove this file"});
  if (!menu) return;
  const std::string name = files()[files().shown()].name;
  if (sheet.item({"files:rename", fmt::format("Rename {}…", name)})) renaming_ = {name};
  if (sheet.item({"files:remove", "Remove " + name, "It can be brought back"})) remove();
}

void FileCommands::describeRenaming(Sheet& sheet) {
  const auto line = sheet.line({.name = "files:renaming"});
  const Sheet::Typed typed =
      sheet.field({kNameField, "The new name", "An ending chooses the language"}, renaming_->typed);
  if (typed.isEdited) renaming_->problem.clear();
  const bool isConfirmed = sheet.button({.id = "files:renamed", .label = "Rename", .isPrimary = true});
  const bool isCancelled = sheet.button({"files:cancel", "Cancel"});
  sheet.status(renaming_->problem, {"files:problem", Tone::Bad});
  if (isConfirmed || typed.isEntered) finishRenaming();
  if (!isCancelled) return;
  renaming_.reset();
  followChange();
}

void FileCommands::finishRenaming() {
  const FileId shown = files().shown();
  const std::string_view typed = trimmed(renaming_->typed);
  const std::string name = nameFor(typed, languageOfFile(typed).value_or(files()[shown].language));
  if (stemOf(typed).empty()) {
    renaming_->problem = "Type a name first.";
  } else if (files().named(name).value_or(shown) != shown) {
    renaming_->problem = fmt::format("Another file is called {}.", name);
  } else {
    files().rename(shown, name);
    renaming_.reset();
    followChange();
  }
}

void FileCommands::remove() {
  const std::string name = files()[files().shown()].name;
  workspace_.document().project().removeFile(files().shown());
  followChange();
  workspace_.notices().post({Notice::Is::FileRemoved, name + " was removed."});
}

void FileCommands::followChange() {
  workspace_.catchUp();
  workspace_.showFile(files().shown());
}

}  // namespace spillway::web
