#pragma once

#include "volery/scenario/output_file.h"

#include <list>
#include <vector>

namespace volery {

/// The files that one run writes. None appears until `commit`.
class Outputs {
public:
    explicit Outputs(std::vector<std::filesystem::path> inputs);

    using Delivery = OutputFile::Delivery;

    /// For files of the same run that are to appear, or fail, without these.
    Outputs branch() const;

    /// Throws InputError if the file cannot be written, or is an input or an earlier output.
    OutputFile& open(const std::filesystem::path& path, Delivery delivery = Delivery::Whole);

    /// The same, and also for a device, a pipe or a standard stream.
    OutputFile& openOrdinary(const std::filesystem::path& path,
                             Delivery delivery = Delivery::Whole);

    /// For a file that something else writes: checks it as `openOrdinary` does, and keeps other
    /// outputs off it.
    void reserve(const std::filesystem::path& path);

    /// From now on, no output may be this file.
    void addInput(const std::filesystem::path& path);

    /// Whether it is an input or an output.
    bool uses(const std::filesystem::path& path) const;

    /// Throws RunError. If the disk fills up, no file appears.
    void commit();

private:
    struct Names {
        std::vector<std::filesystem::path> inputs;
        std::vector<std::filesystem::path> taken;
    };

    void checkUnused(const std::filesystem::path& path) const;

    std::shared_ptr<Names> names_; ///< Shared with its branches.
    std::list<OutputFile> files_;
};

/// Where the run is saved for a file that cannot hold it: FILE.run.toml.
std::filesystem::path savedRunOf(const std::filesystem::path& file);

} // namespace volery
