#include "shell/io/files.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>

#include <fmt/format.h>
#include <unistd.h>

#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

namespace fs = std::filesystem;

/// Puts off Ctrl-C and its kin while it lives.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, signal);
    sigprocmask(SIG_BLOCK, &held, &before_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

std::error_code writeTo(const fs::path& path, const char* mode, std::string_view contents) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return {errno, std::generic_category()};
  const bool isWhole = contents.empty() || std::fwrite(contents.data(), contents.size(), 1, file) == 1;
  const int writeError = isWhole ? 0 : errno;
  return {std::fclose(file) == 0 ? writeError : errno, std::generic_category()};
}

std::error_code writeBesideAndRename(const std::string& path, std::string_view contents) {
  std::error_code error;
  // The file that a symbolic link leads to is replaced, and not the link.
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return error;
  const fs::path temporary = target.parent_path() / fmt::format(".spillway-{}.tmp", getpid());
  const Uninterrupted uninterrupted;
  std::error_code ignored;
  fs::remove(temporary, ignored);
  error = writeTo(temporary, "wbx", contents);
  if (const fs::file_status old = fs::status(target, ignored); fs::exists(old))
    fs::permissions(temporary, old.permissions(), ignored);
  if (!error) fs::rename(temporary, target, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

Failure cannotWrite(const std::string& path, std::string_view reason) {
  return {fmt::format("cannot write '{}': {}", path, reason)};
}

}  // namespace

std::optional<Failure> replaceFile(const std::string& path, std::string_view contents) {
  if (path == "-") {
    print(contents);
    return std::nullopt;
  }
  std::fflush(stdout);
  if (std::optional<Failure> failure = checkReplaceable(path)) return failure;
  const std::error_code error = isStream(path) ? writeTo(path, "ab", contents) : writeBesideAndRename(path, contents);
  return error ? std::optional(cannotWrite(path, error.message())) : std::nullopt;
}

// Renaming asks only the folder's leave, so the file's own must be asked here.
std::optional<Failure> checkReplaceable(const std::string& path) {
  if (isStream(path)) return std::nullopt;
  constexpr fs::perms kWriting = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (fs::is_directory(status)) return cannotWrite(path, "it is a folder");
  if (fs::exists(status) && ((status.permissions() & kWriting) == fs::perms::none || access(path.c_str(), W_OK) != 0))
    return cannotWrite(path, "it is read-only");
  const fs::path folder = resolved(path).parent_path();
  if (access(folder.c_str(), W_OK) != 0) return cannotWrite(path, std::strerror(errno));
  return std::nullopt;
}

bool isStream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || fs::is_other(path, ignored) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/");
}

// A terminal or /dev/null may serve under another name as well, and lose nothing by it.
bool isStandardOutput(const std::string& path) {
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored) && !isStream(path)) return isSameFile(path, "/dev/stdout");
  return path == "-" || path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

fs::path resolved(const std::string& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

bool isSameFile(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

}  // namespace spillway::shell
