#pragma once

#include <optional>
#include <string>

#include "core/base/result.h"
#include "shell/test/request.h"

/// What `test` may write over. A name is easily forgotten after `--csv`, and then the next word is someone's work.
namespace spillway::shell {

/// Why one of the request's reports must not or cannot be written, if so.
std::optional<Failure> checkReportFiles(const TestRequest& request);

/// Until a run ends, an earlier run's reports would pass for its own. Each is set aside for one that says so.
void setEarlierReportsAside(const TestRequest& request);

/// Writes a report, and drops the one that was set aside for it.
std::optional<Failure> replaceReport(const std::string& path, std::string_view contents);

/// Whether a file is where one of the request's reports goes, or is set aside.
bool isReportFile(const std::string& path, const TestRequest& request);

bool reportsOnStandardOutput(const TestRequest& request);
bool reportsInFiles(const TestRequest& request);

std::optional<Failure> replaceSnapshot(const std::string& path, std::string_view contents);

}  // namespace spillway::shell
