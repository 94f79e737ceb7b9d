// errno, and the ways to end a run.

#include "core/libc/errors.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/libc/binding.h"
#include "core/libc/streams.h"

namespace spillway::libc {
namespace {

struct NamedNumber {
  int32_t number;
  std::string_view name;
};

constexpr NamedNumber kErrorMeanings[] = {
    {0, "Success"},
    {1, "Operation not permitted"},
    {2, "No such file or directory"},
    {5, "Input/output error"},
    {9, "Bad file descriptor"},
    {11, "Resource temporarily unavailable"},
    {12, "Cannot allocate memory"},
    {13, "Permission denied"},
    {14, "Bad address"},
    {17, "File exists"},
    {22, "Invalid argument"},
    {33, "Numerical argument out of domain"},
    {34, "Numerical result out of range"},
    {75, "Value too large for defined data type"},
};

constexpr NamedNumber kSignalNames[] = {{2, "SIGINT"}, {4, "SIGILL"},  {5, "SIGTRAP"},  {6, "SIGABRT"},
                                        {8, "SIGFPE"}, {9, "SIGKILL"}, {11, "SIGSEGV"}, {15, "SIGTERM"}};

/// The table's size for a number that it lacks.
size_t placeAmong(std::span<const NamedNumber> table, int32_t number) {
  const auto hasNumber = [&](const NamedNumber& row) { return row.number == number; };
  return std::find_if(table.begin(), table.end(), hasNumber) - table.begin();
}

Address errnoLocation(Call& call) { return call.addressOf("errno"); }

// Each meaning has a place of its own, so that a program may hold on to several.
Address strerror(Call& call, int32_t number) {
  constexpr uint64_t kRoomForMeaning = 48;
  const Address text = call.addressOf("__strerror_texts") + kRoomForMeaning * placeAmong(kErrorMeanings, number);
  call.writeBytes(text, meaningOfError(number) + '\0');
  return text;
}

void perror(Call& call, Address prefix) {
  const std::string text = prefix == 0 ? "" : call.readString(prefix);
  const std::string line = fmt::format("{}{}{}\n", text, text.empty() ? "" : ": ", meaningOfError(call.error()));
  if (!call.hasStopped()) printTo(call, Stream::Error, line);
}

void exitRun(Call& call, uint32_t status) {
  Outcome outcome = Outcome::returned({status});
  outcome.hasExited = true;
  call.end(std::move(outcome));
}

void abortRun(Call& call) { call.trap(Trap::Abort, "the program has called abort"); }

void assertThat(Call& call, int32_t holds) {
  if (holds == 0) call.trap(Trap::Abort, "an assertion has failed");
}

void failAssertion(Call& call, Address claim, Address file, uint32_t line, Address function) {
  constexpr uint64_t kLongestPart = 1000;
  const std::string claimText = inQuotes(call.readString(claim, kLongestPart));
  const std::string fileName = inQuotes(call.readString(file, kLongestPart));
  const std::string within = function == 0 ? "" : " in " + inQuotes(call.readString(function, kLongestPart));
  call.trap(Trap::Abort,
            fmt::format("the assertion {} has failed{}, on line {} of {}", claimText, within, line, fileName));
}

void failCanary(Call& call) {
  call.trap(Trap::Abort, "stack smashing detected: the canary of the function's frame has been overwritten");
}

int32_t raiseSignal(Call& call, int32_t signal) {
  constexpr int32_t kGreatestSignal = 64;
  // None at all, SIGCHLD, SIGCONT, SIGURG and SIGWINCH.
  constexpr int32_t kIgnored[] = {0, 17, 18, 23, 28};
  if (signal < 0 || signal > kGreatestSignal) {
    call.setError(Error::Invalid);
    return -1;
  }
  if (std::count(std::begin(kIgnored), std::end(kIgnored), signal) > 0) return 0;
  const size_t place = placeAmong(kSignalNames, signal);
  const std::string name = place < std::size(kSignalNames) ? fmt::format(" ({})", kSignalNames[place].name) : "";
  call.trap(Trap::Abort, fmt::format("the program has raised signal {}{}", signal, name));
  return 0;
}

constexpr Binding kErrorBindings[] = {
    bind<errnoLocation>("__errno_location"),
    bind<strerror>("strerror"),
    bind<perror>("perror"),
    bind<exitRun>("exit"),
    bind<abortRun>("abort"),
    bind<assertThat>("assert"),
    bind<failAssertion>("__assert_fail"),
    bind<failCanary>("__stack_chk_fail"),
    bind<raiseSignal>("raise"),
};

}  // namespace

std::string meaningOfError(int32_t number) {
  const size_t place = placeAmong(kErrorMeanings, number);
  if (place == std::size(kErrorMeanings)) return fmt::format("Unknown error {}", number);
  return std::string(kErrorMeanings[place].name);
}

std::span<const Binding> errorBindings() { return kErrorBindings; }

}  // namespace spillway::libc
