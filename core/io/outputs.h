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

    /// Throws RunError. If the disk fills up, no file appears.
    void commit();

private:
    std::vector<std::filesystem::path> inputs_;
    std::list<OutputFile> files_;
};

} // namespace volery
