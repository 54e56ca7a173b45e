#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

namespace volery {

/// What /proc says of a process.
struct ProcessInfo {
    pid_t id = 0;
    pid_t parent = 0;
    std::string name; ///< The first 15 bytes of its program's.

    /// Nothing if there is no such process.
    static std::optional<ProcessInfo> of(pid_t id);

    bool readsFromTerminal() const;
};

} // namespace volery
