#pragma once

#include "volery/scenario/output_file.h"

#include <list>
#include <vector>

namespace volery {

/// The files that one run writes. None appears until `commit`.
class Outputs {
public:
    explicit Outputs(std::vector<std::filesystem::path> inputs);

    /// Throws InputError if the file cannot be written, or is an input or an earlier output.
    OutputFile& open(const std::filesystem::path& path);

    /// The same, and also for a device, a pipe or a standard stream.
    OutputFile& openOrdinary(const std::filesystem::path& path);

    /// For a file that something else writes: checks it as `openOrdinary` does, and keeps other
    /// outputs off it.
    void reserve(const std::filesystem::path& path);

    /// From now on, no output may be this file.
    void addInput(const std::filesystem::path& path);

    /// Throws RunError. If the disk fills up, no file appears.
    void commit();

private:
    void checkUnused(const std::filesystem::path& path) const;

    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> taken_;
    std::list<OutputFile> files_;
};

} // namespace volery
