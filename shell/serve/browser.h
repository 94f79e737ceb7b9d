#pragma once

#include <iosfwd>
#include <string>

#include <sys/types.h>

namespace spillway::shell {

/// Opens an address in a browser that outlives this process. Every user of the machine can read the address. It is no
/// error if there is no desktop, or nothing on it to open one with.
void openBrowser(std::string address);

/// Whether the system says that a connection within this machine was made by another user. Only Linux tells.
bool isFromAnotherUser(int clientPort, int serverPort);

/// The same, by a table in the form of `/proc/net/tcp`.
bool isFromAnotherUser(std::istream& table, int clientPort, int serverPort, uid_t self);

}  // namespace spillway::shell
