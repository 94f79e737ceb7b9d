#include "shell/run/streams.h"

#include <algorithm>
#include <utility>

#include "shell/io/terminal.h"
#include "shell/system/interruption.h"

namespace spillway::shell {

Outcome Streams::run(Engines& engines, Engine engine, const std::shared_ptr<const Compilation>& compilation, Call call,
                     double timeoutSeconds) {
  std::unique_ptr<Run> portable;
  const auto catchUpWithRun = [&] {
    if (portable) catchUp(portable->output(), portable->errors());
  };
  if (call.input.text().empty()) {
    call.input = spillway::Input("", [&] {
      catchUpWithRun();
      return readSomeInput();
    });
  }
  input_ = call.input;
  engines.streamTo([this](hardware::Stream stream, std::string_view more) { show(stream, more); });
  if (engine != Engine::Native) portable = Run::start(engine, compilation, call);
  Outcome outcome = portable ? engines.finish(*portable, timeoutSeconds, catchUpWithRun)
                             : engines.run(engine, compilation, call, timeoutSeconds);
  catchUp(outcome.output, outcome.errors);
  return outcome;
}

void Streams::show(hardware::Stream stream, std::string_view more) {
  shown_[static_cast<size_t>(stream)] += more.size();
  if (!echoes_ || more.empty()) return;
  stream == hardware::Stream::Output ? printUsersText(more) : printUsersError(more);
  if (isOutputLost()) giveUp();
}

void Streams::catchUp(std::string_view output, std::string_view errors) {
  for (const auto& [stream, all] : {std::pair(hardware::Stream::Output, output), {hardware::Stream::Errors, errors}})
    show(stream, all.substr(std::min(shown_[static_cast<size_t>(stream)], all.size())));
}

}  // namespace spillway::shell
