#pragma once

#include <string>

namespace volery {

/// Throws InputError for `path` unless `bytes` more can be allocated. `what` is the subject of the
/// message, such as "2000000 agents".
void requireMemory(double bytes, const std::string& what, const std::string& path);

/// What the limits of `ulimit -v` and `ulimit -d` leave, in bytes. Infinite if there are none.
double addressSpaceLeft();

} // namespace volery
