#pragma once

#include <filesystem>
#include <vector>

namespace volery {

/// The limits that a container, a cluster's scheduler or systemd sets through Linux's control
/// groups, of version 1 or 2. Each is the tightest of the process's own group and its ancestors,
/// and is infinite if there is none.
class ControlGroup {
public:
    /// As `root`/proc/self/cgroup and `root`/proc/self/mountinfo describe it.
    explicit ControlGroup(const std::filesystem::path& root);

    static const ControlGroup& ofThisProcess();

    /// Cached files count as free, since the kernel drops them first.
    double bytesLeft() const;

    /// The quota of processor time, which need not be whole.
    double cores() const;

    double threadsLeft() const;

private:
    std::vector<std::filesystem::path> memoryFolders_;
    std::vector<std::filesystem::path> cpuFolders_;
    std::vector<std::filesystem::path> pidsFolders_;
};

/// The number after the word `label` in a kernel file, or its first word if the label is empty.
double numberInKernelFile(const std::filesystem::path& file, const std::string& label,
                          double otherwise);

} // namespace volery
