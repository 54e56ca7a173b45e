#pragma once

#include "volery/base/file.h"
#include "volery/io/hdf5/library.h"

#include <memory>
#include <string>

namespace volery::hdf5 {

class Disk;

/// Reads a file that may be damaged or somebody else's. Whatever is missing, fails its checksum or
/// has another type or size than the one asked for throws Failure.
class Reader {
public:
    /// Throws InputError if the file cannot be read at all.
    explicit Reader(const std::filesystem::path& file);
    ~Reader();

    std::uint64_t fileBytes() const;

    /// The parent of `path` must exist.
    bool has(const std::string& path) const;
    bool hasAttribute(const std::string& path, const std::string& name) const;

    /// What the group at `path` holds, in alphabetical order.
    std::vector<std::string> names(const std::string& path) const;

    /// Attributes of the group at `path`.
    std::string text(const std::string& path, const std::string& name) const;
    std::int64_t whole(const std::string& path, const std::string& name) const;
    double real(const std::string& path, const std::string& name) const;
    std::vector<double> reals(const std::string& path, const std::string& name,
                              std::size_t count) const;

    /// A dataset of one string.
    std::string text(const std::string& path) const;

    /// A dataset of this many strings, all padded to one length.
    std::vector<std::string> texts(const std::string& path, std::size_t count) const;

    /// Reads a whole dataset, which must have this extent.
    template <typename Number>
    void read(const std::string& path, const Extent& extent, Number* values) const
    {
        const Lock lock;
        read(path, typeOf<Number>(), extent, values);
    }

private:
    Handle attribute(const std::string& path, const std::string& name, std::size_t count) const;
    Handle dataset(const std::string& path, const Extent& extent) const;
    void read(const std::string& path, hid_t type, const Extent& extent, void* values) const;

    File input_;
    std::shared_ptr<Disk> disk_;
    Handle file_;
};

} // namespace volery::hdf5
