#pragma once

#include "web/document/document.h"

/// What a run of the listed program could do, which tells whether a panel has anything to say. All are false if there
/// is no listing.
namespace spillway::web {

bool mayPrint(const Document& document);
/// From standard input.
bool mayRead(const Document& document);
bool mayUsePointers(const Document& document);
bool mayAllocate(const Document& document);
/// Whether the collector or the interpreter could ever look at a frame.
bool mayNeedRuntime(const Document& document);

}  // namespace spillway::web
