#pragma once

#include "volery/base/output_file.h"
#include "volery/base/output_lock.h"
#include "volery/io/file_kind.h"
#include "volery/io/saved_run.h"

#include <list>
#include <vector>

namespace volery {

/// The files that one run writes. None appears until `commit`, and no other run can write them
/// meanwhile. Each replaces only a finished output of its own kind: anything else that has its name
/// is moved to a numbered one.
class Outputs {
public:
    explicit Outputs(std::vector<std::filesystem::path> inputs);

    using Delivery = OutputFile::Delivery;
    using Notices = std::vector<std::string>; ///< For the user, of what was moved.

    /// Another set for the same run, which is committed separately. The two still check their names
    /// against each other.
    Outputs branch() const;

    /// Throws InputError if the file cannot be written, is an input or an earlier output, or is
    /// being written by another run.
    OutputFile& open(const std::filesystem::path& path, FileKind kind = FileKind::Overwriting,
                     Delivery delivery = Delivery::Whole);

    /// As `open`, but it also throws for a device, a pipe or a standard stream.
    OutputFile& openOrdinary(const std::filesystem::path& path, FileKind kind,
                             Delivery delivery = Delivery::Whole);

    /// For a file that something else writes, after `makeWay`: checks it as `openOrdinary` does,
    /// and keeps other outputs off it.
    void reserve(const std::filesystem::path& path, FileKind kind);

    /// From now on, no output may be this file.
    void addInput(const std::filesystem::path& path);

    /// Whether it is an input or an output.
    bool uses(const std::filesystem::path& path) const;

    /// Moves aside now whatever the files may not replace. Files in instalments and reserved ones
    /// need this, since they are written before `commit`. The data and the video of a resumed run
    /// go on from earlier ones, so they replace none. Throws RunError.
    Notices makeWay(bool isResumed = false);

    /// Throws RunError. If the disk fills up, no file appears.
    Notices commit();

private:
    struct Names {
        std::vector<std::filesystem::path> inputs;
        std::vector<std::filesystem::path> taken;
    };

    struct Output {
        std::filesystem::path path;
        FileKind kind = FileKind::Overwriting;
        std::optional<OutputLock> lock;
        std::optional<OutputFile> file; ///< None if it is only reserved.
    };

    void checkUnused(const std::filesystem::path& path) const;
    std::string setAside(const Output& output, const std::filesystem::path& earlier) const;

    std::shared_ptr<Names> names_; ///< Shared with its branches.
    std::list<Output> outputs_;
};

} // namespace volery
