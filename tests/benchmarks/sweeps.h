#pragma once

namespace volery::bench {

/// Times `volery-cli sweep` on many short runs, from its start to its exit, and watches its memory.
void timeSweeps(int rounds);

} // namespace volery::bench
