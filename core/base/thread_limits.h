#pragma once

namespace volery {

class ControlGroup;

/// How many threads to work with, the calling one included: `wanted`, or for 0 one for each of
/// `cores` that the group's quota pays for; and no more than there is room for.
int usableThreads(int wanted, int cores, const ControlGroup& group, double addressSpaceLeft);

} // namespace volery
