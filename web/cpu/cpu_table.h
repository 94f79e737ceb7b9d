#pragma once

#include "web/document/cpu_answer.h"
#include "web/document/test_results.h"
#include "web/sheet/sheet.h"

namespace spillway::web {

/// Each test's result on the CPU beside the stepper's: in a table or, where that would be too narrow, in a list.
void describeCpuTable(Sheet& sheet, const CpuAnswer& answer, const TestResults& tests);
void describeCpuList(Sheet& sheet, const CpuAnswer& answer, const TestResults& tests);

/// How the times were taken, if there are any.
void describeTiming(Sheet& sheet, const CpuAnswer& answer);

}  // namespace spillway::web
