#pragma once

namespace volery {

class ControlGroup;

/// How many threads to work with, the calling one included: `wanted`, or for 0 as many of `cores`
/// as the group's quota of processor time allows. It is fewer if the limits on threads or on
/// address space would refuse that many.
int usableThreads(int wanted, int cores, const ControlGroup& group, double addressSpaceLeft);

} // namespace volery
