#pragma once

#include <optional>
#include <string>
#include <vector>

namespace volery {

/// What /proc says of a process.
struct ProcessInfo {
    int id = 0;
    int parent = 0;
    std::string name; ///< The first 15 bytes of the program's name.

    /// Nothing if there is no such process.
    static std::optional<ProcessInfo> of(int id);

    bool readsFromTerminal() const;
};

int ownProcessId();
int parentProcessId();
unsigned userId();

/// Those that a process may run on, in rising order. Empty if that cannot be told.
std::vector<int> coresOf(int process);

/// Confines the calling thread, and those that it makes later. False if the system refuses.
bool bindToCores(const std::vector<int>& cores);

} // namespace volery
